//! Runs `tesseract` once. All goes through pipes, so there is no file to leave behind.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::Instant;

use bl_text::plain::excerpt;
use bl_types::{Failure, Outcome};

pub const HOW_TO_INSTALL_TESSERACT: &str = "Install it with apt install tesseract-ocr, brew install tesseract or \
    winget install UB-Mannheim.TesseractOCR, and see that it is on PATH";

static HAS_RUN: AtomicBool = AtomicBool::new(false);

/// Whether this process may have one as its child.
pub fn has_run() -> bool {
    HAS_RUN.load(Ordering::SeqCst)
}

/// All that it prints. By the deadline it has ended, or is killed.
pub fn run(arguments: &[&str], input: &[u8], deadline: Instant) -> Result<String, Failure> {
    match output_of(arguments, input.to_vec(), deadline) {
        Ok((status, printed)) if status.success() => Ok(printed),
        Ok((status, printed)) => {
            Err(Failure::bad_response(format!("tesseract failed ({status}): {:?}", excerpt(&printed, 160))))
        }
        Err(error) if error.kind() == io::ErrorKind::TimedOut => {
            Err(Failure::new(Outcome::Timeout, "time ran out during OCR; a longer --timeout gives it more"))
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let reason = format!("OCR needs the program tesseract, which was not found. {HOW_TO_INSTALL_TESSERACT}");
            Err(Failure::new(Outcome::InvalidRequest, reason))
        }
        Err(error) => Err(Failure::bad_response(format!("tesseract could not be run: {error}"))),
    }
}

fn output_of(arguments: &[&str], input: Vec<u8>, deadline: Instant) -> io::Result<(ExitStatus, String)> {
    if Instant::now() >= deadline {
        return Err(io::ErrorKind::TimedOut.into());
    }
    let (mut output, writer) = io::pipe()?;
    let mut running = start(arguments, writer)?;
    let mut stdin = running.0.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
    let (sender, ended) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        // It reads all of this before it prints much. If it has died, its last words say more than this error would.
        let _ = stdin.write_all(&input);
        drop((stdin, input));
        let mut printed = Vec::new();
        let _ = sender.send(output.read_to_end(&mut printed).map(|_| printed));
    })?;
    let time_left = deadline.saturating_duration_since(Instant::now());
    let printed = ended.recv_timeout(time_left).map_err(|_| io::ErrorKind::TimedOut)??;
    Ok((running.0.wait()?, String::from_utf8_lossy(&printed).into_owned()))
}

fn start(arguments: &[&str], output: io::PipeWriter) -> io::Result<RunningTesseract> {
    let mut command = Command::new("tesseract");
    command.args(arguments).stdin(Stdio::piped()).stdout(output.try_clone()?).stderr(output);
    // Its own threads cost more time than they save, and pages are read side by side anyway.
    command.env("OMP_THREAD_LIMIT", "1");
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    HAS_RUN.store(true, Ordering::SeqCst);
    command.spawn().map(RunningTesseract)
}

/// Dropping it kills the process, and waits until that is gone.
struct RunningTesseract(Child);

impl Drop for RunningTesseract {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
