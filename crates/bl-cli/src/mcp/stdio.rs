//! MCP on standard input and output. No message, however wrong or large, ends the server; only its input does.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

use bl_engine::Engine;
use rmcp::model::{ClientJsonRpcMessage, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use rmcp::{RoleServer, ServiceExt};
use serde_json::{Value, json};
use tokio::sync::{Mutex, Notify, mpsc};
use tokio::task::spawn_blocking;

use super::Tools;
use crate::lines::Lines;
use crate::{console, render};

const MAX_MESSAGE_BYTES: usize = 1 << 20;
/// Calls in flight when the input closes get this long, for a client that has only piped its requests in.
const LAST_CALLS: Duration = Duration::from_secs(2);

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;

pub async fn serve_stdio(engine: Engine) -> u8 {
    let ((sender, messages), gone) = (mpsc::channel(16), Arc::new(Notify::new()));
    let stdio = Stdio { messages: Arc::new(Mutex::new(messages)), gone: Arc::clone(&gone) };
    let input_ended = Arc::clone(&gone);
    thread::spawn(move || {
        read_messages(&sender);
        input_ended.notify_one();
    });
    let serving = async {
        loop {
            match Tools(engine.clone()).serve(stdio.clone()).await {
                Ok(running) => break drop(running.waiting().await),
                Err(_) if stdio.is_over().await => break,
                // The SDK gives up on a notification that comes before the first request.
                Err(error) => console::note(&format!("bl: {}", bl_text::plain::excerpt(&error.to_string(), 200))),
            }
        }
    };
    tokio::select! {
        () = serving => {}
        () = async { gone.notified().await; tokio::time::sleep(LAST_CALLS).await } => {}
    }
    0
}

fn read_messages(sender: &mpsc::Sender<ClientJsonRpcMessage>) {
    for line in Lines::open(Path::new("-"), MAX_MESSAGE_BYTES).into_iter().flatten() {
        let is_heard = match line
            .text
            .map_err(|refusal| error(INVALID_REQUEST, &Value::Null, &refusal.message))
            .and_then(|text| message(&text))
        {
            Ok(message) => sender.blocking_send(message).is_ok(),
            Err(error) => console::print(&render::json(&error)).is_ok(),
        };
        if !is_heard {
            return;
        }
    }
}

/// The error is the reply to send.
fn message(text: &str) -> Result<ClientJsonRpcMessage, Value> {
    serde_json::from_str(text).map_err(|_| match serde_json::from_str::<Value>(text) {
        Ok(sent) => error(INVALID_REQUEST, &sent["id"], "this is no JSON-RPC message of MCP"),
        Err(cause) => error(PARSE_ERROR, &Value::Null, &format!("this is not JSON: {cause}")),
    })
}

fn error(code: i32, id: &Value, message: &str) -> Value {
    let id = Some(id).filter(|id| id.is_string() || id.is_number());
    json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message}})
}

#[derive(Clone)]
struct Stdio {
    messages: Arc<Mutex<mpsc::Receiver<ClientJsonRpcMessage>>>,
    gone: Arc<Notify>,
}

impl Stdio {
    async fn is_over(&self) -> bool {
        let messages = self.messages.lock().await;
        messages.is_closed() && messages.is_empty()
    }
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(&mut self, message: ServerJsonRpcMessage) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let (line, gone) = (render::json(&message), Arc::clone(&self.gone));
        async move { spawn_blocking(move || console::print(&line)).await?.inspect_err(|_| gone.notify_one()) }
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        self.messages.lock().await.recv().await
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}
