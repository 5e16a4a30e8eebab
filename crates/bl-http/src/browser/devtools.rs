//! Speaks the DevTools protocol over a pair of pipes. Each message is JSON, and ends with a zero byte.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::Instant;

use bl_types::MAX_BODY_BYTES;
use serde_json::{Value, json};

/// Room for the longest page, as JSON may spell a character in six bytes.
const MAX_MESSAGE_BYTES: u64 = 7 * MAX_BODY_BYTES as u64;

/// Its errors are `TimedOut` at the deadline, and `BrokenPipe` once the browser has gone.
pub struct DevTools {
    commands: Box<dyn Write + Send>,
    messages: Receiver<Value>,
    last_id: u64,
    pub deadline: Instant,
}

impl DevTools {
    pub fn over(commands: Box<dyn Write + Send>, output: Box<dyn Read + Send>, deadline: Instant) -> io::Result<Self> {
        // A read from a pipe cannot time out, so it has a thread of its own.
        let (sender, messages) = sync_channel(0);
        thread::Builder::new().spawn(move || read_messages(output, &sender))?;
        Ok(Self { commands, messages, last_id: 0, deadline })
    }

    /// To the tab that has this `session`, else to the browser. Returns the id that its answer will have.
    pub fn send(&mut self, session: Option<&str>, method: &str, params: Value) -> io::Result<u64> {
        self.last_id += 1;
        let mut command = json!({"id": self.last_id, "method": method, "params": params});
        if let Some(session) = session {
            command["sessionId"] = session.into();
        }
        self.commands.write_all(format!("{command}\0").as_bytes())?;
        Ok(self.last_id)
    }

    /// The next answer or event. `None` if none has come by `limit`.
    pub fn next(&self, limit: Instant) -> io::Result<Option<Value>> {
        let Some(time_left) = limit.checked_duration_since(Instant::now()) else { return Ok(None) };
        match self.messages.recv_timeout(time_left) {
            Ok(message) => Ok(Some(message)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }
}

fn read_messages(output: impl Read, sender: &SyncSender<Value>) -> io::Result<()> {
    let mut output = BufReader::new(output);
    loop {
        let mut bytes = Vec::new();
        if output.by_ref().take(MAX_MESSAGE_BYTES).read_until(0, &mut bytes)? == 0 {
            return Ok(());
        }
        if bytes.pop() != Some(0) {
            output.skip_until(0)?;
            continue;
        }
        // Only an event that quotes a page's own odd text is too long or unreadable, and we need none of those.
        if let Ok(message) = serde_json::from_slice(&bytes) {
            sender.send(message).map_err(io::Error::other)?;
        }
    }
}
