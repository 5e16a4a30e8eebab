//! Many Chinese, Japanese and Korean PDFs leave their fonts out, so one of the machine's stands in, as in a viewer.

use std::sync::Arc;

use hayro_interpret::hayro_cmap::CidFamily;

/// A file's bytes, and the place of the font among those in it.
pub type FontFile = (Arc<dyn AsRef<[u8]> + Send + Sync>, u32);
/// Gives the first of these families that is installed, which this crate cannot do without I/O.
pub type FindFont = fn(&[&str]) -> Option<FontFile>;

// Each list has those of Linux, of Windows and of macOS.
const SIMPLIFIED: &[&str] = &["Noto Sans CJK SC", "Source Han Sans SC", "Microsoft YaHei", "SimSun", "Songti SC"];
const TRADITIONAL: &[&str] = &["Noto Sans CJK TC", "Source Han Sans TC", "Microsoft JhengHei", "Songti TC"];
const JAPANESE: &[&str] = &["Noto Sans CJK JP", "IPAGothic", "Yu Gothic", "MS Gothic", "Hiragino Sans"];
const KOREAN: &[&str] = &["Noto Sans CJK KR", "NanumGothic", "Malgun Gothic", "Apple SD Gothic Neo"];
const OF_ALL_FOUR: &[&str] = &["WenQuanYi Zen Hei", "WenQuanYi Micro Hei", "Arial Unicode MS"];

/// The families that have a collection's letters, the best first. `None` if it does not say which letters those are.
pub fn families_for(collection: &CidFamily) -> Option<Vec<&'static str>> {
    let own = match collection {
        CidFamily::AdobeGB1 => SIMPLIFIED,
        CidFamily::AdobeCNS1 => TRADITIONAL,
        CidFamily::AdobeJapan1 => JAPANESE,
        CidFamily::AdobeKorea1 => KOREAN,
        _ => return None,
    };
    Some([own, OF_ALL_FOUR].concat())
}

/// For a font whose letters are not known. These have Latin, Greek and Cyrillic too.
pub fn widest_families() -> Vec<&'static str> {
    [SIMPLIFIED, OF_ALL_FOUR].concat()
}
