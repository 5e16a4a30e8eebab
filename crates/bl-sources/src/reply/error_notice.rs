//! Tells a row that is an indexed error page from one about such errors.

#[rustfmt::skip]
const ERROR_NOTICES: [&str; 20] = [
    "not found", "page not found", "file not found", "forbidden", "access denied", "unauthorized", "bad request",
    "bad gateway", "gateway timeout", "gateway time out", "service unavailable", "internal server error",
    "too many requests", "just a moment", "页面不存在", "页面未找到", "找不到页面", "页面找不到了", "拒绝访问", "访问被拒绝",
];

/// A title that is only "404 Not Found" or the like, when the query is not about that.
pub fn is_error_notice(title: &str, query: &str) -> bool {
    if title.len() > 60 {
        return false;
    }
    let title = title.to_lowercase();
    let query = query.to_lowercase();
    let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let is_status = |word: &&str| word.parse().is_ok_and(|status: u16| (400..600).contains(&status));
    let status = words.iter().copied().find(is_status);
    let notice_words: Vec<_> = words
        .iter()
        .copied()
        .filter(|word| !is_status(word))
        .skip_while(|word| matches!(*word, "error" | "http"))
        .collect();
    let notice = notice_words.join(" ");
    let is_bare_status = notice.is_empty() && (status == Some("404") || status.is_some() && words.len() > 1);
    let is_asked_about =
        status.is_some_and(|status| query.contains(status)) || !notice.is_empty() && query.contains(&notice);
    (is_bare_status || ERROR_NOTICES.contains(&notice.as_str())) && !is_asked_about
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bare_error_notices_are_told_from_titles_about_them() {
        for title in [
            "404 Not Found",
            "Access denied",
            "Error 403 - Forbidden",
            "404",
            "HTTP 500",
            "Page not found (404)",
            "页面不存在",
        ] {
            assert!(is_error_notice(title, "kiln access"), "{title}");
        }
        for title in ["Fixing 404 Not Found in nginx", "500", "Forbidden City", "Error", ""] {
            assert!(!is_error_notice(title, "kiln"), "{title}");
        }
        assert!(
            !is_error_notice("404 Not Found", "what is a 404") && !is_error_notice("Access denied", "S3 Access Denied")
        );
    }
}
