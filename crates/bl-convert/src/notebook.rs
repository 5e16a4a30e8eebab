//! Jupyter notebooks, as their cells.

use bl_document::{Block, Content, Draft, Inline, PICTURE_WORD, Piece};
use bl_text::invisible::without_sequences;
use bl_types::{Failure, PageCause};
use serde_json::Value;

use crate::file::DocumentFile;

const FIRST_KEYS: [&str; 5] = ["cells", "metadata", "nbformat", "nbformat_minor", "worksheets"];
/// One of these comes early in a notebook, and seldom in other JSON.
const OWN_KEYS: [&str; 6] = ["attachments", "cell_type", "nbformat", "kernelspec", "language_info", "colab"];
const DRAWN_FORMS: [&str; 3] = ["application/vnd.plotly", "application/vnd.vega", "application/vnd.bokehjs_exec"];
const START_BYTES: usize = 1024;

pub fn starts(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(START_BYTES)]);
    let mut pieces = start.split('"');
    pieces.next().is_some_and(|before| before.trim_start_matches('\u{feff}').trim() == "{")
        && pieces.next().is_some_and(|key| FIRST_KEYS.contains(&key))
        && (start.split('"').any(|key| OWN_KEYS.contains(&key))
            || ["\"cells\"", "\"source\""].iter().all(|key| start.contains(*key)))
}

pub fn read(file: &DocumentFile<'_>) -> Result<Draft, Failure> {
    let text = (file.text)();
    let notebook: Value = bl_text::json::parse(text)
        .map_err(|fault| Failure::of_page(PageCause::Damaged, format!("the notebook cannot be read: {fault}")))?;
    let mut draft = Draft::default();
    // Before version 4, the cells lay in a worksheet.
    let cells = notebook["cells"].as_array().or(notebook["worksheets"][0]["cells"].as_array());
    let Some(cells) = cells.filter(|cells| cells.iter().all(|cell| cell["cell_type"].is_string())) else {
        draft.push(Content::Verbatim(text.to_owned()));
        return Ok(draft);
    };
    let metadata = &notebook["metadata"];
    draft.about.title = metadata["title"].as_str().map(str::to_owned);
    let language = metadata["language_info"]["name"].as_str().or(metadata["kernelspec"]["language"].as_str());
    for cell in cells {
        let source = joined(&cell["source"]) + &joined(&cell["input"]);
        match cell["cell_type"].as_str() {
            Some("markdown") => add_markdown(&mut draft, &source),
            Some("heading") => {
                let level = cell["level"].as_u64().unwrap_or(1).clamp(1, 6) as usize;
                add_markdown(&mut draft, &format!("{} {source}", "#".repeat(level)));
            }
            Some("code") => add_code(&mut draft, cell["language"].as_str().or(language), &source),
            _ => add_code(&mut draft, None, &source),
        }
        for output in cell["outputs"].as_array().into_iter().flatten() {
            add_output(&mut draft, output);
        }
    }
    Ok(draft)
}

/// A text is one string, or a list of its lines with their ends.
fn joined(text: &Value) -> String {
    match text {
        Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
        _ => text.as_str().unwrap_or_default().to_owned(),
    }
}

fn add_markdown(draft: &mut Draft, text: &str) {
    // The blank line keeps a rule at the cell's top from being read as front matter.
    draft.pieces.push(Piece::Markdown(format!("\n{text}")));
}

fn add_code(draft: &mut Draft, language: Option<&str>, text: &str) {
    if !text.trim().is_empty() {
        draft.push(Content::Code { language: language.map(str::to_lowercase), text: text.to_owned() });
    }
}

/// An output comes in several forms, of which the best one with words is taken.
fn add_output(draft: &mut Draft, output: &Value) {
    let form = |name| Some(joined(&output["data"][name])).filter(|text| !text.trim().is_empty());
    let has_form =
        |start| output["data"].as_object().is_some_and(|forms| forms.keys().any(|name| name.starts_with(start)));
    let plain = form("text/plain").unwrap_or_else(|| joined(&output["text"]));
    // Such as `<IPython.core.display.HTML object>`.
    let only_names_an_object = plain.is_empty() || plain.starts_with('<') && plain.trim_end().ends_with('>');
    // A chart that a script draws has a form of its own, and a page that holds only the script.
    let is_drawn = has_form("image/") || DRAWN_FORMS.into_iter().any(has_form);
    let is_worth_reading = |html: &String| html.contains("<table") || only_names_an_object && !is_drawn;
    if let Some(lines) = output["traceback"].as_array() {
        let lines: Vec<_> = lines.iter().map(joined).collect();
        let summary = format!("{}: {}", joined(&output["ename"]), joined(&output["evalue"]));
        add_printed(draft, &if lines.is_empty() { summary } else { lines.join("\n") });
    } else if let Some(markdown) = form("text/markdown") {
        add_markdown(draft, &markdown);
    } else if let Some(html) = form("text/html").filter(is_worth_reading) {
        draft.pieces.push(Piece::Html(html));
    } else if let Some(tex) = form("text/latex").filter(|tex| only_names_an_object || tex.starts_with('$')) {
        draft.push(Content::Formula(tex.trim().trim_matches('$').to_owned()));
    } else if is_drawn && only_names_an_object {
        draft.push(Content::Paragraph(Inline::picture("the cell's output")));
    } else if let Some(json) = output["data"].get("application/json").filter(|_| only_names_an_object) {
        add_printed(draft, &json.to_string());
    } else {
        add_printed(draft, &plain);
        if is_drawn {
            draft.push(Content::Paragraph(Inline::picture(PICTURE_WORD)));
        }
    }
}

/// As a terminal would leave it: without colours, and with only the last state of a bar that drew over itself.
fn add_printed(draft: &mut Draft, printed: &str) {
    let last_states = printed.lines().map(|line| line.rsplit('\r').find(|state| !state.is_empty()).unwrap_or_default());
    let text = without_sequences(last_states.collect::<Vec<_>>().join("\n"));
    // A stream is saved in as many outputs as it was flushed.
    if let Some(Piece::Block(Block { content: Content::Code { language: Some(name), text: before }, .. })) =
        draft.pieces.last_mut()
        && name == "output"
    {
        return before.extend(["\n", &text]);
    }
    add_code(draft, Some("output"), &text);
}
