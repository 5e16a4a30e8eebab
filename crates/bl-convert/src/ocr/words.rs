//! Reads Tesseract's table of words.

/// The table also has rows for the page and for its blocks, paragraphs and lines.
const LEVEL_OF_WORDS: &str = "5";

/// Its edges are in pixels from the picture's top left.
pub struct RecognisedWord {
    pub text: String,
    /// From 0 to 100.
    pub confidence: f32,
    pub left: u32,
    pub top: u32,
    pub right: u32,
    pub bottom: u32,
}

/// It has a word or more.
pub struct RecognisedLine {
    /// The numbers of its block, of its paragraph in that, and of itself in that.
    pub place: [u32; 3],
    pub words: Vec<RecognisedWord>,
}

impl RecognisedWord {
    pub fn letters(&self) -> usize {
        self.text.chars().count()
    }
}

impl RecognisedLine {
    pub fn letters(&self) -> usize {
        self.words.iter().map(RecognisedWord::letters).sum()
    }

    /// The mean over its letters.
    pub fn confidence(&self) -> f32 {
        let sum: f32 = self.words.iter().map(|word| word.confidence * word.letters() as f32).sum();
        sum / self.letters() as f32
    }

    /// About the size of its font.
    pub fn height(&self) -> u32 {
        self.words.iter().map(|word| word.bottom - word.top).max().unwrap_or(0)
    }

    pub fn left(&self) -> u32 {
        self.words.iter().map(|word| word.left).min().unwrap_or(0)
    }

    pub fn right(&self) -> u32 {
        self.words.iter().map(|word| word.right).max().unwrap_or(0)
    }
}

/// In reading order. What is no row of a word is passed over.
pub fn lines_of(table: &str) -> Vec<RecognisedLine> {
    let mut lines: Vec<RecognisedLine> = Vec::new();
    for (place, word) in table.lines().filter_map(word_of) {
        match lines.last_mut() {
            Some(line) if line.place == place => line.words.push(word),
            _ => lines.push(RecognisedLine { place, words: vec![word] }),
        }
    }
    lines
}

fn word_of(row: &str) -> Option<([u32; 3], RecognisedWord)> {
    let cells: Vec<_> = row.split('\t').collect();
    let [LEVEL_OF_WORDS, _, block, paragraph, line, _, left, top, width, height, confidence, text] = cells[..] else {
        return None;
    };
    // No picture is larger, so sums of these cannot overflow.
    let number = |cell: &str| cell.parse::<u16>().ok().map(u32::from);
    let (left, top) = (number(left)?, number(top)?);
    let word = RecognisedWord {
        text: text.trim().to_owned(),
        confidence: confidence.parse().ok()?,
        left,
        top,
        right: left + number(width)?,
        bottom: top + number(height)?,
    };
    // A rule or a photograph comes as a word of one space.
    (!word.text.is_empty()).then_some(([number(block)?, number(paragraph)?, number(line)?], word))
}
