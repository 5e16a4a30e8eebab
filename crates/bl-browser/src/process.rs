//! Starts the browser, and sees to it that none of its processes outlives the read.

use std::fs::{self, File};
use std::io::{self, Read};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError};

use bl_wire::MAX_BODY_BYTES;
use tempfile::TempDir;
use tokio::task::{JoinHandle, spawn_blocking};

/// Dropping it ends the browser.
pub struct BrowserProcess(Arc<Mutex<Child>>);

pub struct BrowserOutput {
    /// One byte over the limit if it was cut.
    pub markup: Vec<u8>,
    /// The last line of its error output.
    pub last_words: String,
}

impl BrowserProcess {
    /// The task ends once the browser has, and its profile is removed.
    pub fn start(command: &[String]) -> io::Result<(Self, JoinHandle<io::Result<BrowserOutput>>)> {
        let profile = tempfile::Builder::new().prefix("bl-browser-").tempdir()?;
        let mut browser = watched(command);
        browser.arg(format!("--user-data-dir={}", profile.path().display()));
        for variable in ["TMPDIR", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"] {
            browser.env(variable, profile.path());
        }
        let errors = File::create(profile.path().join("errors"))?;
        let mut child = browser.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(errors).spawn()?;
        let output = child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let child = Arc::new(Mutex::new(child));
        let process = Self(Arc::clone(&child));
        Ok((Self(child), spawn_blocking(move || process.finish(output, profile))))
    }

    fn finish(self, output: ChildStdout, profile: TempDir) -> io::Result<BrowserOutput> {
        let mut markup = Vec::new();
        let read = output.take(MAX_BODY_BYTES as u64 + 1).read_to_end(&mut markup);
        self.kill();
        self.0.lock().unwrap_or_else(PoisonError::into_inner).wait()?;
        read?;
        let errors = fs::read(profile.path().join("errors"))?;
        let errors = String::from_utf8_lossy(&errors);
        let last_words = errors.trim().lines().last().unwrap_or("it printed nothing");
        Ok(BrowserOutput { markup, last_words: last_words.chars().take(300).collect() })
    }

    fn kill(&self) {
        let mut child = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        drop(child.stdin.take());
        let _ = child.kill();
    }
}

impl Drop for BrowserProcess {
    fn drop(&mut self) {
        self.kill();
    }
}

/// A shell waits beside the browser, and kills their whole group when its input closes. That happens even if we are
/// killed ourselves. The command reaches it as arguments, and is never read as shell code.
#[cfg(unix)]
fn watched(command: &[String]) -> Command {
    use std::os::unix::process::CommandExt;

    const SCRIPT: &str = r#"exec 3<&0; (read line <&3; kill -KILL 0) >/dev/null & exec "$@" </dev/null 3<&-"#;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", SCRIPT, "bl"]).args(command).process_group(0);
    shell
}

/// On Windows the browser's own job object ends its children with it.
#[cfg(not(unix))]
fn watched(command: &[String]) -> Command {
    let mut browser = Command::new(&command[0]);
    browser.args(&command[1..]);
    browser
}
