//! The checks of this machine's setup.

use std::env;
use std::path::{Path, PathBuf};
use std::time::Instant;

use bl_engine::{Engine, HOW_TO_INSTALL_TESSERACT, Setup, tesseract_languages};
use bl_types::{Outcome, WarningCode};
use serde::Serialize;

use super::findings::Finding;
use super::fixes::PROBE;

#[derive(Serialize)]
pub struct Check {
    pub name: &'static str,
    pub ok: bool,
    pub detail: String,
    pub fix: Option<&'static str>,
}

fn passed(name: &'static str, detail: impl ToString) -> Check {
    Check { name, ok: true, detail: detail.to_string(), fix: None }
}

fn failed(name: &'static str, detail: String, fix: &'static str) -> Check {
    Check { name, ok: false, detail, fix: Some(fix) }
}

/// A configuration that cannot be used has been refused before this.
pub fn configuration(engine: &Engine, setup: &Setup) -> Check {
    let values = engine.values_in_force(setup);
    let holds_key = values.iter().any(|value| value.from == "file" && value.name.ends_with(".key"));
    match &setup.config_path {
        Some(path) if holds_key && is_open_to_others(path) => {
            let detail = format!("{} holds a key, and other users can read it", path.display());
            failed("configuration", detail, "Make the file private, with chmod 600.")
        }
        Some(path) => passed("configuration", path.display()),
        None => passed("configuration", "no file; the defaults hold"),
    }
}

#[cfg(unix)]
fn is_open_to_others(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|file| file.permissions().mode() & 0o004 != 0)
}

#[cfg(not(unix))]
fn is_open_to_others(_: &Path) -> bool {
    false
}

pub fn state(engine: &Engine) -> Check {
    let fix = "Set BL_STATE_DIR to a folder that you can write, or move a damaged file away.";
    match engine.check_state() {
        Ok(place) => passed("state", place),
        Err(error) => failed("state", error.message, fix),
    }
}

pub fn proxy(findings: &[Finding]) -> Check {
    let Some(proxy) = findings.iter().find_map(|finding| finding.proxy.as_ref()) else {
        return passed("proxy", "none in use");
    };
    let mut behind_it = findings.iter().filter(|finding| finding.proxy.is_some());
    if behind_it.all(|finding| matches!(finding.outcome, Outcome::Network | Outcome::Timeout)) {
        let fix =
            "Start the proxy, or correct HTTPS_PROXY, HTTP_PROXY or ALL_PROXY; bl config show says where it is set.";
        return failed("proxy", format!("nothing answered through {proxy}"), fix);
    }
    passed("proxy", proxy)
}

pub fn recording(folder: &Path, findings: &[Finding]) -> Check {
    let mut warnings = findings.iter().flat_map(|finding| &finding.warnings);
    match warnings.find(|warning| warning.code == WarningCode::RecordFailed.name()) {
        Some(warning) => failed("recording", warning.message.clone(), "Give --record a folder that you can write."),
        None => passed("recording", format!("replay it with: bl search web {PROBE} --replay {}", folder.display())),
    }
}

pub fn ocr(engine: &Engine) -> Check {
    match tesseract_languages(Instant::now() + engine.config().settings.timeout) {
        Ok(languages) => passed("ocr", format!("tesseract, with {}", languages.join(", "))),
        Err(failure) => failed("ocr", failure.reason, HOW_TO_INSTALL_TESSERACT),
    }
}

pub fn path() -> Check {
    let name = format!("bl{}", env::consts::EXE_SUFFIX);
    let folders = env::var_os("PATH").unwrap_or_default();
    let mut programs = env::split_paths(&folders).map(|folder| folder.join(&name));
    let Some(first) = programs.find(|program| program.is_file()) else {
        return passed("path", "no bl is on PATH");
    };
    let own_folder = env::current_exe().ok().and_then(|own| real_folder(&own));
    if real_folder(&first) == own_folder {
        return passed("path", first.display());
    }
    let fix = "Run this one as bl-search, or put its folder first. Alibaba's Bailian CLI also installs a bl.";
    failed("path", format!("another bl comes first: {}", first.display()), fix)
}

fn real_folder(program: &Path) -> Option<PathBuf> {
    Some(program.canonicalize().ok()?.with_file_name(""))
}
