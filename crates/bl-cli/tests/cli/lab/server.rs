//! A scripted HTTP server. As a proxy it plays any host under its own certificate authority, and forwards nothing.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use rustls::pki_types::PrivateKeyDer;
use serde_json::Value;

pub static AUTHORITY: LazyLock<CertifiedIssuer<'static, KeyPair>> = LazyLock::new(|| {
    let mut params = CertificateParams::default();
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    params.distinguished_name.push(DnType::CommonName, "throwaway test authority");
    CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap()
});

#[derive(Clone)]
pub struct Seen {
    /// The host behind a tunnel, else the path's first segment.
    pub name: String,
    pub target: String,
    pub headers: HashMap<String, String>,
    pub body: String,
    pub at: Instant,
    /// The same for requests on one connection.
    pub connection: thread::ThreadId,
}

impl Seen {
    pub fn query(&self) -> String {
        let pairs = url::form_urlencoded::parse(self.target.split_once('?').unwrap().1.as_bytes());
        pairs.into_owned().find(|(name, _)| name == "q").unwrap().1
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }
}

/// The answer to one request.
#[derive(Clone)]
pub enum Step {
    Reply {
        status: u16,
        headers: Vec<(String, String)>,
        body: Vec<u8>,
        delay: Duration,
    },
    Hang,
    Close,
    /// Promises more than it sends.
    CutShort,
    Drip,
    Endless,
    By(Arc<dyn Fn(&Seen) -> Step + Send + Sync>),
}

impl Step {
    pub fn by(choose: impl Fn(&Seen) -> Self + Send + Sync + 'static) -> Self {
        Self::By(Arc::new(choose))
    }

    pub fn header(mut self, name: &str, value: impl ToString) -> Self {
        if let Self::Reply { headers, .. } = &mut self {
            headers.push((name.into(), value.to_string()));
        }
        self
    }

    pub fn after_ms(mut self, ms: u64) -> Self {
        if let Self::Reply { delay, .. } = &mut self {
            *delay = Duration::from_millis(ms);
        }
        self
    }

    fn play(&self, seen: &Seen, stream: &mut (impl Read + Write)) -> io::Result<()> {
        const LONG_HEAD: &[u8] = b"HTTP/1.1 200 OK\r\nContent-Length: 30000000\r\n\r\n";
        match self {
            Self::Reply { status, headers, body, delay } => {
                thread::sleep(*delay);
                let headers: String = headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
                let head = format!("HTTP/1.1 {status} X\r\nContent-Length: {}\r\n{headers}\r\n", body.len());
                return stream.write_all(&[head.as_bytes(), body].concat()).and_then(|()| stream.flush());
            }
            Self::By(choose) => return choose(seen).play(seen, stream),
            Self::Hang => drop(stream.read(&mut [0])?),
            Self::Close => {}
            Self::CutShort => stream.write_all(&[LONG_HEAD, br#"{"code":0,"items":[]}"#].concat())?,
            Self::Drip | Self::Endless => {
                let (size, pause) = if matches!(self, Self::Drip) { (1, 100) } else { (1 << 16, 0) };
                stream.write_all(LONG_HEAD)?;
                loop {
                    stream.write_all(&vec![b' '; size])?;
                    thread::sleep(Duration::from_millis(pause));
                }
            }
        }
        Err(io::ErrorKind::ConnectionAborted.into())
    }
}

#[derive(Clone)]
pub struct Server {
    pub url: String,
    scripts: Arc<Mutex<HashMap<String, Vec<Step>>>>,
    seen: Arc<Mutex<Vec<Seen>>>,
    open_connections: Arc<AtomicUsize>,
}

impl Server {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        socket2::SockRef::from(&listener).listen(4096).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let server = Self { url, scripts: Arc::default(), seen: Arc::default(), open_connections: Arc::default() };
        let shared = server.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let server = shared.clone();
                server.open_connections.fetch_add(1, Ordering::SeqCst);
                thread::spawn(move || {
                    // Clients hang up on purpose here.
                    let _ = stream.set_nodelay(true).and_then(|()| server.serve(Box::new(stream), None));
                    server.open_connections.fetch_sub(1, Ordering::SeqCst);
                });
            }
        });
        server
    }

    /// The last step repeats. Returns the script's address.
    pub fn script(&self, name: &str, steps: impl Into<Vec<Step>>) -> String {
        self.scripts.lock().unwrap().insert(name.into(), steps.into());
        format!("{}/{name}", self.url)
    }

    pub fn asked(&self, name: &str) -> Vec<Seen> {
        self.seen.lock().unwrap().iter().filter(|seen| seen.name == name).cloned().collect()
    }

    pub fn is_idle(&self) -> bool {
        self.open_connections.load(Ordering::SeqCst) == 0
    }

    fn serve(&self, stream: Box<dyn Stream>, tunnel: Option<String>) -> io::Result<()> {
        let mut stream = BufReader::new(stream);
        loop {
            let lines = stream.by_ref().lines().take_while(|line| !line.as_ref().is_ok_and(String::is_empty));
            let head: Vec<_> = lines.collect::<io::Result<_>>()?;
            let Some(target) = head.first().and_then(|line| line.split(' ').nth(1)) else { return Ok(()) };
            if head[0].starts_with("CONNECT") {
                let host = target.split(':').next().unwrap().to_owned();
                stream.get_mut().write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
                return self.serve(Box::new(rustls::StreamOwned::new(tls(&host), stream.into_inner())), Some(host));
            }
            let headers = head[1..].iter().filter_map(|line| line.split_once(": "));
            let headers: HashMap<_, _> = headers.map(|(name, value)| (name.to_lowercase(), value.to_owned())).collect();
            let mut body = String::new();
            let length = headers.get("content-length").map_or(0, |length| length.parse().unwrap());
            stream.by_ref().take(length).read_to_string(&mut body)?;
            let name = tunnel.as_deref().or(target.split(['/', '?']).skip(1).find(|part| !part.is_empty()));
            let name = name.unwrap_or_default().to_owned();
            let seen = Seen {
                name,
                target: target.into(),
                headers,
                body,
                at: Instant::now(),
                connection: thread::current().id(),
            };
            self.seen.lock().unwrap().push(seen.clone());
            self.next_step(&seen.name).play(&seen, stream.get_mut())?;
        }
    }

    fn next_step(&self, name: &str) -> Step {
        match self.scripts.lock().unwrap().get_mut(name) {
            Some(steps) if steps.len() > 1 => steps.remove(0),
            Some(steps) => steps[0].clone(),
            None => super::reply(404, "no script"),
        }
    }
}

trait Stream: Read + Write {}
impl<T: Read + Write> Stream for T {}

pub fn tls_server() -> rustls::ConfigBuilder<rustls::ServerConfig, rustls::server::WantsServerCert> {
    #[allow(deprecated)]
    let provider = rustls::crypto::ring::default_provider();
    let config = rustls::ServerConfig::builder_with_provider(provider.into());
    config.with_safe_default_protocol_versions().unwrap().with_no_client_auth()
}

fn tls(host: &str) -> rustls::ServerConnection {
    let key = KeyPair::generate().unwrap();
    let certificate = CertificateParams::new([host.to_owned()]).unwrap().signed_by(&key, &AUTHORITY).unwrap();
    let config =
        tls_server().with_single_cert(vec![certificate.into()], PrivateKeyDer::Pkcs8(key.serialize_der().into()));
    rustls::ServerConnection::new(Arc::new(config.unwrap())).unwrap()
}
