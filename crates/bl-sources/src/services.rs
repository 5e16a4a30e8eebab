//! The services that only read pages. Like a source, each has a key, a pace and a `[source.NAME]` table.

use bl_request::kind::{Key, KindInfo, Pace};

pub const SERVICES: &[KindInfo] = &[
    KindInfo {
        key: Key::Optional(&["JINA_API_KEY"]),
        pace: &[Pace::per_minute(20)],
        ..KindInfo::api("jina", "https://r.jina.ai/")
    },
    KindInfo { charges: false, pace: &[Pace::per_minute(30)], ..KindInfo::api("archive", "https://archive.org/") },
];
