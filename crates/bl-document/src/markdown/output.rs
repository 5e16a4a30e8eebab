//! Gathers Markdown, and tells our own marks from the text, so that it can say where a place in the text came to stand.

/// All of a text but its white space is written once and in order. So a place in it is named by how many other
/// characters come before.
#[derive(Default)]
pub struct MarkdownOutput {
    pub markdown: String,
    /// It begins each line but the first.
    pub margin: String,
    /// In a table a `|` must be escaped, even in code.
    pub is_in_cell: bool,
    /// The places that are still to be found, last first.
    sought: Vec<usize>,
    /// Where each of the others begins, in bytes.
    pub found: Vec<usize>,
    characters: usize,
    /// Where the line or the marks begin that lead up to the next character.
    lead: Option<usize>,
}

impl MarkdownOutput {
    /// `bytes` are places in `text`, in order.
    pub fn seeking(text: &str, bytes: &[usize]) -> Self {
        let mut sought = Vec::new();
        let mut characters = 0;
        let mut from = 0;
        for to in bytes {
            characters += text[from..*to].chars().filter(|c| !c.is_whitespace()).count();
            sought.push(characters);
            from = *to;
        }
        sought.reverse();
        Self { sought, ..Self::default() }
    }

    /// A mark that belongs to the text after it.
    pub fn opening(&mut self, mark: &str) {
        self.lead.get_or_insert(self.markdown.len());
        self.mark(mark);
    }

    pub fn mark(&mut self, mark: &str) {
        self.markdown.push_str(mark);
    }

    pub fn new_line(&mut self) {
        self.markdown.push('\n');
        self.lead = Some(self.markdown.len());
        self.markdown.push_str(&self.margin);
    }

    pub fn text(&mut self, text: &str) {
        if self.sought.is_empty() && !self.is_in_cell && self.margin.is_empty() {
            return self.markdown.push_str(text);
        }
        for c in text.chars() {
            self.character(c);
        }
    }

    fn character(&mut self, c: char) {
        if c == '\n' {
            return self.new_line();
        }
        if c == '|' && self.is_in_cell {
            self.opening("\\");
        }
        if !c.is_whitespace() {
            let start = self.lead.take().unwrap_or(self.markdown.len());
            while self.sought.pop_if(|place| *place == self.characters).is_some() {
                self.found.push(start);
            }
            self.characters += 1;
        }
        self.markdown.push(c);
    }
}
