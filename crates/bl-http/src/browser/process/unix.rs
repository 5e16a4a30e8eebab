//! The browser as a process group, with a shell that clears up after it however we ourselves end.

use std::env;
use std::fs;
use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::unix::fs::symlink;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

/// It waits for two lines, in either order: the number of the browser's group, and an empty one from us. If we are
/// killed, the end of its input stands for ours. It has a group of its own, and ignores the signals that end us.
const CLEAN_UP: &str = r#"trap '' HUP INT QUIT TERM
read first; read second
[ -n "$first$second" ] && kill -s KILL -- "-$first$second" 2>/dev/null
PATH=$PATH:/usr/bin:/bin
for attempt in 1 2 3; do rm -rf -- "$1" 2>/dev/null && break; sleep 1; done"#;

/// It tells the cleaner its number itself, as we may be killed before we could. The browser wants its pipes as the
/// files 3 and 4. Its command comes as arguments, and is never read as shell code.
const START: &str = r#"echo $$ >&2 || exit
errors=$1; shift
exec "$@" 3<&0 4>&1 </dev/null >"$errors" 2>&1"#;

const FOLDER_VARIABLES: [&str; 5] = ["TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"];

/// The browser makes a socket under `TMPDIR`, and crashes if that one's path is too long.
const MAX_TMPDIR_BYTES: usize = 60;

pub struct BrowserGroup {
    browser: Child,
    cleaner: Child,
    to_cleaner: Option<PipeWriter>,
}

impl BrowserGroup {
    pub fn start(command: &[String], profile: &Path, errors: &Path) -> io::Result<(Self, PipeWriter, PipeReader)> {
        let (cleaner_reads, to_cleaner) = io::pipe()?;
        let (browser_reads, commands) = io::pipe()?;
        let (messages, browser_writes) = io::pipe()?;
        let mut browser = shell(START);
        browser.arg(errors).args(command).stdin(browser_reads).stdout(browser_writes).stderr(to_cleaner.try_clone()?);
        keep_files_in(profile, &mut browser)?;
        // It shares our error output, so a caller who reads that to its end finds the profile gone.
        let mut cleaner = shell(CLEAN_UP).arg(profile).stdin(cleaner_reads).stdout(Stdio::null()).spawn()?;
        match browser.spawn() {
            Ok(browser) => Ok((Self { browser, cleaner, to_cleaner: Some(to_cleaner) }, commands, messages)),
            Err(error) => cleaner.kill().and_then(|()| cleaner.wait()).and(Err(error)),
        }
    }

    pub fn kill(&mut self) {
        // A fork of this process may hold the pipe too, so closing it is not enough.
        if let Some(mut to_cleaner) = self.to_cleaner.take() {
            let _ = to_cleaner.write_all(b"\n");
        }
    }

    /// The browser is reaped last, so that no other process can get its group's number before the kill.
    pub fn end(&mut self) {
        self.kill();
        let _ = self.cleaner.wait();
        let _ = self.browser.kill();
        let _ = self.browser.wait();
    }
}

fn shell(script: &str) -> Command {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", script, "bl"]).process_group(0);
    shell
}

/// Points every folder that the browser writes to at its profile.
fn keep_files_in(profile: &Path, browser: &mut Command) -> io::Result<()> {
    for variable in FOLDER_VARIABLES {
        browser.env(variable, profile);
    }
    // On macOS the home folder also leads to the keychain's authorities.
    if cfg!(target_os = "macos") {
        return Ok(());
    }
    browser.env("HOME", profile);
    if profile.as_os_str().len() > MAX_TMPDIR_BYTES {
        browser.current_dir(profile).env("TMPDIR", ".");
    }
    if let Some(authorities) = users_authorities() {
        fs::create_dir(profile.join(".pki"))?;
        symlink(authorities, profile.join(".pki/nssdb"))?;
    }
    Ok(())
}

/// The folder in which the user's browser keeps the certificate authorities that were added to it.
fn users_authorities() -> Option<PathBuf> {
    let home = env::home_dir()?;
    let data = env::var_os("XDG_DATA_HOME").map_or_else(|| home.join(".local/share"), PathBuf::from);
    [home.join(".pki/nssdb"), data.join("pki/nssdb")].into_iter().find(|folder| folder.join("cert9.db").is_file())
}
