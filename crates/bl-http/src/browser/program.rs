//! Finds the user's browser.

use std::env;
use std::path::PathBuf;

use bl_types::Failure;

const NAMES: [&str; 6] =
    ["google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "chrome", "microsoft-edge"];
const ON_MACOS: [&str; 3] = ["Google Chrome", "Chromium", "Microsoft Edge"];
const ON_WINDOWS: [&str; 2] = [r"Google\Chrome\Application\chrome.exe", r"Microsoft\Edge\Application\msedge.exe"];

pub fn find() -> Result<String, Failure> {
    let mut places = Vec::new();
    for folder in env::split_paths(&env::var_os("PATH").unwrap_or_default()) {
        places.extend(NAMES.map(|name| folder.join(name)));
    }
    places.extend(ON_MACOS.map(|name| PathBuf::from(format!("/Applications/{name}.app/Contents/MacOS/{name}"))));
    for folder in ["ProgramFiles", "ProgramFiles(x86)", "LocalAppData"].into_iter().filter_map(env::var_os) {
        places.extend(ON_WINDOWS.map(|path| PathBuf::from(&folder).join(path)));
    }
    let found = places.into_iter().find(|place| place.is_absolute() && place.is_file());
    let missing = || Failure::bad_response("no Chrome, Chromium or Edge was found; name one in [fetch] browser");
    found.map(|path| path.to_string_lossy().into_owned()).ok_or_else(missing)
}
