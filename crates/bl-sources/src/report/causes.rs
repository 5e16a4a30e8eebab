//! Says a cause once for all the sources that share it.

/// The executor's words before the host that could not be reached.
const BEFORE_A_HOST: [&str; 4] =
    ["DNS failed for ", "could not connect to ", "the connection to ", "the certificate of "];

pub struct SharedCause<'a> {
    pub sources: Vec<&'a str>,
    pub reason: String,
}

/// Takes each source's name and reason, and keeps their order. Reasons that differ only in the host are the same.
pub fn grouped<'a>(reasons: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<SharedCause<'a>> {
    let mut groups: Vec<SharedCause<'a>> = Vec::new();
    for (source, reason) in reasons {
        let wording = without_host(reason);
        let Some(group) = groups.iter_mut().find(|group| without_host(&group.reason) == wording) else {
            groups.push(SharedCause { sources: vec![source], reason: reason.to_owned() });
            continue;
        };
        group.sources.push(source);
        if group.reason != reason {
            group.reason = wording;
        }
    }
    groups
}

fn without_host(reason: &str) -> String {
    for words in BEFORE_A_HOST {
        if let Some(rest) = reason.strip_prefix(words)
            && let Some(host) = rest.split(' ').next()
        {
            return format!("{words}each{}", &rest[host.trim_end_matches(':').len()..]);
        }
    }
    reason.to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_equal_causes_are_joined() {
        let groups = grouped([
            ("a", "could not connect to a.test:1: refused"),
            ("b", "HTTP 500"),
            ("c", "could not connect to c.test: refused"),
            ("d", "could not connect to d.test through the proxy p.test: refused"),
            ("e", "could not connect to e.test: refused"),
            ("f", "HTTP 500"),
        ]);
        let said = Vec::from_iter(groups.iter().map(|group| format!("{}: {}", group.sources.concat(), group.reason)));
        let proxied = "d: could not connect to d.test through the proxy p.test: refused";
        assert_eq!(said, ["ace: could not connect to each: refused", "bf: HTTP 500", proxied]);
    }
}
