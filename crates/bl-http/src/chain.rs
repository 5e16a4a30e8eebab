//! The certificates that a server showed, and what they say of their issuers. Nothing here decides on trust.

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName};
use url::Url;
use x509_cert::Certificate;
use x509_cert::der::asn1::{AnyRef, ObjectIdentifier};
use x509_cert::der::{self, Decode, Encode, Reader, SliceReader};
use x509_cert::ext::pkix::name::GeneralName;
use x509_cert::ext::pkix::{AuthorityInfoAccessSyntax, BasicConstraints};

const CA_ISSUERS: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.6.1.5.5.7.48.2");
const MAX_CERTIFICATES_IN_A_FILE: usize = 10;

#[derive(Clone, Debug)]
pub(crate) struct Chain {
    pub site: CertificateDer<'static>,
    /// In any order.
    pub issuers: Vec<CertificateDer<'static>>,
    /// The name that was asked for.
    pub name: ServerName<'static>,
}

impl Chain {
    pub fn new(site: &CertificateDer<'_>, issuers: &[CertificateDer<'_>], name: &ServerName<'_>) -> Self {
        let issuers = issuers.iter().map(|issuer| issuer.clone().into_owned()).collect();
        Self { site: site.clone().into_owned(), issuers, name: name.to_owned() }
    }

    /// The addresses at which its certificates say that the issuers which it lacks can be had.
    pub fn missing_issuers(&self) -> Vec<Url> {
        let all = std::iter::once(&self.site).chain(&self.issuers);
        let all = Vec::from_iter(all.filter_map(|bytes| Certificate::from_der(bytes).ok()));
        let mut addresses = Vec::new();
        for certificate in &all {
            let issuer = certificate.tbs_certificate().issuer();
            if !all.iter().any(|other| other.tbs_certificate().subject() == issuer) {
                addresses.extend(issuer_addresses(certificate));
            }
        }
        addresses
    }

    /// Adds the certificates in a file of DER, PKCS #7 or PEM. Returns whether it held any.
    pub fn add_issuers(&mut self, file: &[u8]) -> bool {
        let found = if Certificate::from_der(file).is_ok() {
            vec![file.to_vec().into()]
        } else if let Some(bundle) = in_bundle(file) {
            bundle
        } else {
            CertificateDer::pem_slice_iter(file).map_while(Result::ok).collect()
        };
        let has_any = !found.is_empty();
        self.issuers.extend(found.into_iter().take(MAX_CERTIFICATES_IN_A_FILE));
        has_any
    }

    /// Whether the site shows a root authority's certificate as its own, as `openssl req -x509` makes one.
    pub fn is_a_bare_authority(&self) -> bool {
        let Ok(site) = Certificate::from_der(&self.site) else { return false };
        let site = site.tbs_certificate();
        let is_authority = matches!(site.get_extension::<BasicConstraints>(), Ok(Some((_, limits))) if limits.ca);
        is_authority && site.issuer() == site.subject()
    }
}

fn issuer_addresses(certificate: &Certificate) -> Vec<Url> {
    let mut addresses = Vec::new();
    if let Ok(Some((_, access))) = certificate.tbs_certificate().get_extension::<AuthorityInfoAccessSyntax>() {
        for entry in access.0.iter().filter(|entry| entry.access_method == CA_ISSUERS) {
            if let GeneralName::UniformResourceIdentifier(address) = &entry.access_location {
                addresses.extend(Url::parse(address.as_str()).ok().filter(is_on_the_web));
            }
        }
    }
    addresses
}

pub fn is_on_the_web(address: &Url) -> bool {
    matches!(address.scheme(), "http" | "https")
}

/// PKCS #7 nests them so: `{type, {{version, digests, content, {certificates}, …}}}`.
fn in_bundle(file: &[u8]) -> Option<Vec<CertificateDer<'static>>> {
    let mut part = AnyRef::from_der(file).ok()?;
    for place in [1, 0, 3] {
        part = *parts_of(part).ok()?.get(place)?;
    }
    parts_of(part).ok()?.iter().map(|certificate| Some(certificate.to_der().ok()?.into())).collect()
}

fn parts_of(whole: AnyRef<'_>) -> der::Result<Vec<AnyRef<'_>>> {
    let mut reader = SliceReader::new(whole.value())?;
    let mut parts = Vec::new();
    while !reader.is_finished() {
        parts.push(reader.decode()?);
    }
    Ok(parts)
}
