//! A query in arXiv's syntax. Its parser joins bare words by OR, has no precedence, and groups to the right, so
//! every operator and every bracket is written out.

use bl_text::terms::is_function_word;

use super::tokens::{QueryPart, tokens};

/// Asks for all the words. As on the web, `OR` joins only its two neighbours.
pub fn spell(query: &str) -> String {
    let tokens = tokens(query);
    if is_spelled_out(&tokens) && !query.contains(['“', '”']) {
        return query.to_owned();
    }
    let group = Bracket::read(&mut tokens.into_iter(), "all:", false);
    match group.clause() {
        Some(clause) => clause.text,
        None => format!("all:\"{}\"", query.replace(['"', '\\'], "")),
    }
}

/// Whether every term has its field, and an operator of arXiv's stands between any two.
fn is_spelled_out(tokens: &[QueryPart]) -> bool {
    let mut wants_term = true;
    let mut depth = 0;
    for token in tokens {
        match token {
            QueryPart::Open { field: None } if wants_term => depth += 1,
            QueryPart::Term { field: Some(_), .. } if wants_term => wants_term = false,
            QueryPart::Close if !wants_term && depth > 0 => depth -= 1,
            QueryPart::And | QueryPart::Or | QueryPart::AndNot if !wants_term => wants_term = true,
            _ => return false,
        }
    }
    !wants_term && depth == 0
}

/// What stands within one pair of brackets.
#[derive(Default)]
struct Bracket {
    /// Each is a list of alternatives.
    wanted: Vec<Vec<Clause>>,
    excluded: Vec<Clause>,
}

impl Bracket {
    /// `field` is for the terms that name none.
    fn read(tokens: &mut impl Iterator<Item = QueryPart>, field: &'static str, is_nested: bool) -> Self {
        let mut group = Self::default();
        let mut operator = QueryPart::And;
        while let Some(token) = tokens.next() {
            let clause = match token {
                QueryPart::Close if is_nested => break,
                QueryPart::Close => continue,
                QueryPart::And | QueryPart::Or | QueryPart::AndNot | QueryPart::Not => {
                    operator = token;
                    continue;
                }
                // It keeps no index of these, so no paper would have them.
                QueryPart::Term { field: None, text } if is_function_word(&text.to_lowercase()) => continue,
                QueryPart::Term { field: own, text } => Clause::term(own.unwrap_or(field), &text),
                QueryPart::Open { field: own } => {
                    let inner = Self::read(tokens, own.unwrap_or(field), true);
                    if inner.wanted.is_empty() {
                        group.excluded.extend(inner.excluded);
                        operator = QueryPart::And;
                        continue;
                    }
                    let Some(clause) = inner.clause() else { continue };
                    clause
                }
            };
            match (operator, group.wanted.last_mut()) {
                (QueryPart::Not | QueryPart::AndNot, _) => group.excluded.push(clause),
                (QueryPart::Or, Some(alternatives)) => alternatives.push(clause),
                _ => group.wanted.push(vec![clause]),
            }
            operator = QueryPart::And;
        }
        group
    }

    /// `None` if it asks for nothing.
    fn clause(self) -> Option<Clause> {
        let wanted = self.wanted.into_iter().filter_map(|alternatives| Clause::join(alternatives, " OR "));
        let wanted = Clause::join(wanted.collect(), " AND ")?;
        match Clause::join(self.excluded, " OR ") {
            Some(excluded) => Clause::join(vec![wanted, excluded], " ANDNOT "),
            None => Some(wanted),
        }
    }
}

struct Clause {
    text: String,
    has_operator: bool,
}

impl Clause {
    fn term(field: &str, typed: &str) -> Self {
        let words = typed.replace(['"', '\\'], "");
        let stands_bare = match field {
            "submittedDate:" | "lastUpdatedDate:" if typed.starts_with('[') => true,
            "all:" => typed.chars().all(char::is_alphanumeric),
            // Such as `cs.*`, whose star would be lost in quotes.
            _ => !typed.contains(['"', '(', ')']),
        };
        let text = if stands_bare { format!("{field}{words}") } else { format!("{field}\"{words}\"") };
        Self { text, has_operator: false }
    }

    fn join(mut parts: Vec<Self>, operator: &str) -> Option<Self> {
        if parts.len() <= 1 {
            return parts.pop();
        }
        let texts =
            parts.into_iter().map(|part| if part.has_operator { format!("({})", part.text) } else { part.text });
        Some(Self { text: texts.collect::<Vec<_>>().join(operator), has_operator: true })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_operator_and_bracket_is_written_out() {
        for (query, spelled) in [
            ("tide -moon table", "(all:tide AND all:table) ANDNOT all:moon"),
            ("-moon tide NOT sun", "all:tide ANDNOT (all:moon OR all:sun)"),
            ("tide AND NOT the moon", "all:tide ANDNOT all:moon"),
            ("tide OR surge model", "(all:tide OR all:surge) AND all:model"),
            (
                "(tide model) OR surge -(moon sun)",
                "((all:tide AND all:model) OR all:surge) ANDNOT (all:moon AND all:sun)",
            ),
            ("tide (NOT moon) model", "(all:tide AND all:model) ANDNOT all:moon"),
            ("tide model cat:physics.ao-ph", "all:tide AND all:model AND cat:physics.ao-ph"),
            ("cat: cs.* au:\"de Quill\" -ti:moon", "(cat:cs.* AND au:\"de Quill\") ANDNOT ti:moon"),
            ("ti:(tide OR surge) (cat:cs.AI)", "(ti:tide OR ti:surge) AND cat:cs.AI"),
            ("tide submittedDate:[2020 TO 2021]", "all:tide AND submittedDate:[2020 TO 2021]"),
            ("SU(2) (2+1)D “high water”", "all:\"SU(2)\" AND all:\"(2+1)D\" AND all:\"high water\""),
            ("tide) 27\" (gauge OR", "all:tide AND all:\"27\" AND all:gauge"),
            ("NOT gate", "all:\"NOT gate\""),
        ] {
            assert_eq!(spell(query), spelled, "{query}");
        }
    }

    #[test]
    fn its_own_syntax_is_left_alone() {
        let query = "(au:quill OR ti:\"high water\") ANDNOT cat:cs.AI";
        assert_eq!(spell(query), query);
    }
}
