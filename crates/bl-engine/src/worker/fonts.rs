//! The machine's fonts, for drawing a PDF that leaves its own out. They are listed only when one is first wanted.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use bl_readers::FontFile;
use fontdb::{Database, Family, ID, Query};

static INSTALLED: LazyLock<Database> = LazyLock::new(|| {
    let mut installed = Database::new();
    installed.load_system_fonts();
    installed
});
/// One of these has 20 MB, and may stand in for dozens of a page's fonts.
static LOADED: LazyLock<Mutex<HashMap<ID, Option<FontFile>>>> = LazyLock::new(Mutex::default);

/// The first of these families that is installed.
pub fn find(families: &[&str]) -> Option<FontFile> {
    let families = Vec::from_iter(families.iter().map(|name| Family::Name(name)));
    let font = INSTALLED.query(&Query { families: &families, ..Query::default() })?;
    let load = || INSTALLED.with_face_data(font, |bytes, place| -> FontFile { (Arc::new(bytes.to_vec()), place) });
    LOADED.lock().unwrap_or_else(PoisonError::into_inner).entry(font).or_insert_with(load).clone()
}
