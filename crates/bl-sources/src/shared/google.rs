//! Google's spelling of the filters, which the APIs that resell its results share.

use bl_parser::reading::Reading;
use bl_request::builder::{Operators, RequestBuilder};

/// Writes the site filters into the query, and returns the others by name.
pub fn filters(builder: &mut RequestBuilder<'_>) -> [(&'static str, Option<String>); 3] {
    builder.add_site_operators(Operators::WithPaths);
    let language = builder.lang(|lang| match (lang.is_chinese(), lang.traditional_chinese) {
        (true, true) => Some("zh-tw".into()),
        (true, false) => Some("zh-cn".into()),
        (false, _) => Some(lang.code.clone()),
    });
    [("hl", language), ("gl", builder.region(|region| Some(region.lower()))), ("tbs", times(builder))]
}

/// The value of `tbs`.
pub fn times(builder: &mut RequestBuilder<'_>) -> Option<String> {
    if let Some((first, last)) = builder.days() {
        return Some(format!("cdr:1,cd_min:{},cd_max:{}", first.0.strftime("%m/%d/%Y"), last.0.strftime("%m/%d/%Y")));
    }
    builder.period_of(["qdr:d", "qdr:w", "qdr:m", "qdr:y"]).map(str::to_owned)
}

/// Google's own redirect may come as a relative link.
pub fn with_whole_links(mut reading: Reading) -> Reading {
    if let Reading::Rows(listing) = &mut reading {
        for row in listing.rows.iter_mut().filter(|row| row.link.starts_with("/goto?") || row.link.starts_with("/url?"))
        {
            row.link.insert_str(0, "https://www.google.com");
        }
    }
    reading
}
