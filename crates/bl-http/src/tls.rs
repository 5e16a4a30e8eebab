//! Certificate checks whose roots load in the background, while DNS and TCP are under way.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, Once, OnceLock, PoisonError};

use bl_types::TransportError;
use rustls::client::WebPkiServerVerifier;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{self, CryptoProvider};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};

use crate::certificate_error;
use crate::chain::Chain;

const MAX_MENDED_CHAINS: usize = 100;

#[derive(Debug)]
pub(crate) struct Roots {
    file: Option<PathBuf>,
    provider: Arc<CryptoProvider>,
    preloading: Once,
    verifier: OnceLock<Result<Arc<dyn ServerCertVerifier>, Error>>,
    /// Chains that reach a root with the issuers that were fetched for them, oldest first.
    mended: Mutex<VecDeque<Chain>>,
}

impl Roots {
    /// Reads only a file's first certificate, so that a wrong path is refused before any request at little cost.
    pub fn new(file: Option<PathBuf>) -> Result<Self, bl_types::Error> {
        if let Some(file) = &file {
            CertificateDer::from_pem_file(file).map_err(|cause| bl_types::Error::config(unreadable(file, cause)))?;
        }
        // AWS-LC, which has post-quantum key exchange, spends 100 ms on each process's first handshake.
        #[allow(deprecated)]
        let provider = Arc::new(crypto::ring::default_provider());
        Ok(Self { file, provider, preloading: Once::new(), verifier: OnceLock::new(), mended: Mutex::default() })
    }

    pub fn client_config(self: &Arc<Self>) -> Result<ClientConfig, TransportError> {
        let builder = ClientConfig::builder_with_provider(Arc::clone(&self.provider))
            .with_safe_default_protocol_versions()
            .map_err(|cause| TransportError::Unsendable(format!("TLS could not be set up: {cause}")))?;
        // Every check is still made: `Roots` hands each to a stock verifier.
        let mut config = builder.dangerous().with_custom_certificate_verifier(self.clone()).with_no_client_auth();
        config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];
        Ok(config)
    }

    pub fn preload(self: &Arc<Self>) {
        self.preloading.call_once(|| {
            let roots = Arc::clone(self);
            tokio::task::spawn_blocking(move || roots.verifier().is_ok());
        });
    }

    /// If it reaches a root, later handshakes that show its site's certificate are checked with its issuers.
    pub fn keep_if_trusted(&self, chain: &Chain) -> Result<(), Error> {
        self.verifier()?.verify_server_cert(&chain.site, &chain.issuers, &chain.name, &[], UnixTime::now())?;
        let mut mended = self.mended();
        mended.retain(|known| known.site != chain.site);
        if mended.len() >= MAX_MENDED_CHAINS {
            mended.pop_front();
        }
        mended.push_back(chain.clone());
        Ok(())
    }

    fn mended(&self) -> MutexGuard<'_, VecDeque<Chain>> {
        self.mended.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn verifier(&self) -> Result<&dyn ServerCertVerifier, Error> {
        self.verifier.get_or_init(|| self.load()).as_deref().map_err(Clone::clone)
    }

    fn load(&self) -> Result<Arc<dyn ServerCertVerifier>, Error> {
        let provider = Arc::clone(&self.provider);
        let Some(file) = &self.file else {
            return Ok(Arc::new(rustls_platform_verifier::Verifier::new(provider)?));
        };
        let certificates = CertificateDer::pem_file_iter(file).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let mut store = RootCertStore::empty();
        store.add_parsable_certificates(certificates.map_err(|cause| Error::General(unreadable(file, cause)))?);
        let verifier = WebPkiServerVerifier::builder_with_provider(Arc::new(store), provider).build();
        Ok(verifier.map_err(|cause| Error::General(unreadable(file, cause)))?)
    }
}

fn unreadable(file: &Path, cause: impl std::fmt::Display) -> String {
    format!("SSL_CERT_FILE must name a file of PEM certificates; {}: {cause}", file.display())
}

impl ServerCertVerifier for Roots {
    fn verify_server_cert(
        &self,
        end_entity: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        server_name: &ServerName<'_>,
        ocsp_response: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let mut issuers = intermediates.to_vec();
        if let Some(mended) = self.mended().iter().find(|chain| chain.site == *end_entity) {
            issuers.extend(mended.issuers.iter().cloned());
        }
        let verdict = self.verifier()?.verify_server_cert(end_entity, &issuers, server_name, ocsp_response, now);
        verdict
            .map_err(|error| certificate_error::with_chain(error, Chain::new(end_entity, intermediates, server_name)))
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.verifier()?.verify_tls12_signature(message, certificate, signed)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.verifier()?.verify_tls13_signature(message, certificate, signed)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.provider.signature_verification_algorithms.supported_schemes()
    }
}
