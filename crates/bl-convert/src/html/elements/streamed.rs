//! React sends a slow part of a page last, in a hidden element, with a script that moves it to its placeholder.

use ego_tree::NodeRef;
use scraper::Node;

/// The id of each placeholder in a script's calls, and that of the element which fills it.
pub fn moves(script: &str) -> Vec<(&str, &str)> {
    let mut moves = Vec::new();
    for at in memchr::memmem::find_iter(script.as_bytes(), "$R") {
        let call = &script[at..script.floor_char_boundary(at + 80)];
        let parts: Vec<_> = call.splitn(5, '"').collect();
        match parts[..] {
            ["$RC(" | "$RR(", placeholder, ",", source, _] | ["$RS(", source, ",", placeholder, _] => {
                moves.push((placeholder, source));
            }
            _ => {}
        }
    }
    moves
}

/// The last node of what stands in for the streamed part, such as "Loading…". It follows the placeholder.
pub fn end_of_stand_in(placeholder: NodeRef<'_, Node>) -> NodeRef<'_, Node> {
    if placeholder.prev_sibling().and_then(mark) != Some("$?") {
        return placeholder;
    }
    let mut open = 1;
    for node in placeholder.next_siblings() {
        match mark(node) {
            Some("/$") if open == 1 => return node,
            Some("/$") => open -= 1,
            Some(_) => open += 1,
            None => {}
        }
    }
    placeholder
}

fn mark(node: NodeRef<'_, Node>) -> Option<&str> {
    node.value().as_comment().map(|comment| &**comment)
}
