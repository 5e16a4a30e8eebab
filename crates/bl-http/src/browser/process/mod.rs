//! Starts the browser, and sees to it that none of its processes or files outlives the read.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{env, path};

use tempfile::TempDir;

#[cfg(unix)]
use self::unix::BrowserGroup as Running;
#[cfg(windows)]
use self::windows::BrowserJob as Running;

pub struct BrowserProcess {
    running: Arc<Mutex<Running>>,
    errors: File,
    _profile: TempDir,
}

pub struct BrowserPipes {
    pub commands: Box<dyn Write + Send>,
    pub messages: Box<dyn Read + Send>,
}

/// Dropping it kills the browser.
pub struct Stopper(Arc<Mutex<Running>>);

impl BrowserProcess {
    pub fn start(command: &[String]) -> io::Result<(Self, BrowserPipes)> {
        let profile = tempfile::Builder::new().prefix("bl-browser-").tempdir_in(path::absolute(env::temp_dir())?)?;
        let mut command = command.to_vec();
        command.push(format!("--user-data-dir={}", profile.path().display()));
        let errors_path = profile.path().join("errors");
        // We keep it open, to read it once the profile has gone.
        let errors = File::create_new(&errors_path)?;
        let (running, commands, messages) = Running::start(&command, profile.path(), &errors_path)?;
        let process = Self { running: Arc::new(Mutex::new(running)), errors, _profile: profile };
        Ok((process, BrowserPipes { commands: Box::new(commands), messages: Box::new(messages) }))
    }

    pub fn stopper(&self) -> Stopper {
        Stopper(Arc::clone(&self.running))
    }

    /// Waits until the browser and its profile have gone. Returns the last line of its error output.
    pub fn end(mut self) -> String {
        lock(&self.running).end();
        let mut errors = Vec::new();
        let _ = self.errors.read_to_end(&mut errors);
        let errors = String::from_utf8_lossy(&errors);
        errors.trim().lines().last().unwrap_or("it printed nothing").chars().take(300).collect()
    }
}

impl Drop for Stopper {
    fn drop(&mut self) {
        // Whoever holds the lock is already ending it.
        if let Ok(mut running) = self.0.try_lock() {
            running.kill();
        }
    }
}

fn lock(running: &Mutex<Running>) -> MutexGuard<'_, Running> {
    running.lock().unwrap_or_else(PoisonError::into_inner)
}
