//! The browser on Windows, where its own job object ends its children with it.

use std::fs::File;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use interprocess::unnamed_pipe::pipe;

pub struct BrowserJob(Child);

impl BrowserJob {
    pub fn start(command: &[String], profile: &Path, errors: &Path) -> io::Result<(Self, File, File)> {
        // Unlike the standard library's pipes, these pass to a child under the numbers that they have here.
        let (commands, browser_reads) = pipe()?;
        let (browser_writes, messages) = pipe()?;
        let (commands, messages) = (kept_from_children(commands)?, kept_from_children(messages)?);
        let pipes = format!("--remote-debugging-io-pipes={},{}", number(&browser_reads), number(&browser_writes));
        let mut browser = Command::new(&command[0]);
        browser.args(&command[1..]).arg(pipes).env("TEMP", profile).env("TMP", profile);
        let child = browser.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(errors)?).spawn()?;
        Ok((Self(child), commands, messages))
    }

    pub fn kill(&mut self) {
        let _ = self.0.kill();
    }

    pub fn end(&mut self) {
        self.kill();
        let _ = self.0.wait();
    }
}

/// The browser ends when its commands do, so it must not hold our end of that pipe.
fn kept_from_children(end: impl AsHandle) -> io::Result<File> {
    Ok(end.as_handle().try_clone_to_owned()?.into())
}

fn number(end: &impl AsHandle) -> usize {
    end.as_handle().as_raw_handle().addr()
}
