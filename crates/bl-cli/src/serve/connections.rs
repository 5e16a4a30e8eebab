//! Accepts connections, lets go of those that stall, and drains them on a signal.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::{Notify, Semaphore};

use crate::signals::Stop;

const MAX_CONNECTIONS: u32 = 16_384;
/// For a request's headers, for its body, and for an idle connection.
pub const CLIENT_TIMEOUT: Duration = Duration::from_secs(10);
/// For a client that takes nothing of its reply.
pub const LONGEST_STALL: Duration = Duration::from_secs(30);
const LONGEST_DRAIN: Duration = Duration::from_secs(60);

/// Ends a connection. Each request carries that of its own.
#[derive(Clone, Default)]
pub struct HangUp(Arc<Notify>);

impl HangUp {
    pub fn hang_up(&self) {
        self.0.notify_one();
    }

    pub async fn wanted(&self) {
        self.0.notified().await;
    }
}

pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    // A search holds about three sockets, and the usual soft limit is 1,024. Under a low hard one, accepting waits.
    let _ = rlimit::increase_nofile_limit(4 * u64::from(MAX_CONNECTIONS));
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(MAX_CONNECTIONS)
}

pub async fn serve(listener: TcpListener, router: Router, mut stop: Stop) {
    let open = GracefulShutdown::new();
    let permits = Arc::new(Semaphore::new(MAX_CONNECTIONS as usize));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(CLIENT_TIMEOUT).max_buf_size(128 << 10);
    loop {
        let next_connection = async {
            let permit = Arc::clone(&permits).acquire_owned().await;
            (permit, listener.accept().await)
        };
        let (permit, accepted) = tokio::select! {
            next = next_connection => next,
            _ = stop.next() => break,
        };
        let Ok((stream, _)) = accepted else {
            // Out of descriptors, or the client has gone already.
            tokio::time::sleep(Duration::from_millis(20)).await;
            continue;
        };
        tune(&stream);
        let hang_up = HangUp::default();
        let for_requests = hang_up.clone();
        let routes = TowerToHyperService::new(router.clone());
        let service = service_fn(move |mut request| {
            request.extensions_mut().insert(for_requests.clone());
            routes.call(request)
        });
        let connection = open.watch(http.serve_connection(TokioIo::new(stream), service));
        tokio::spawn(async move {
            let _permit = permit;
            tokio::select! {
                // A connection that breaks has no one left to tell.
                _ = connection => {}
                () = hang_up.wanted() => {}
            }
        });
    }
    drop(listener);
    tokio::select! {
        _ = tokio::time::timeout(LONGEST_DRAIN, open.shutdown()) => {}
        _ = stop.next() => {}
    }
}

/// The connection works without any of this.
fn tune(stream: &TcpStream) {
    let _ = stream.set_nodelay(true);
    // For a client that does not read, the system would keep megabytes, and for long.
    #[cfg(target_os = "linux")]
    {
        let socket = socket2::SockRef::from(stream);
        let _ = socket.set_tcp_notsent_lowat(128 << 10);
        let _ = socket.set_tcp_user_timeout(Some(LONGEST_STALL));
    }
}
