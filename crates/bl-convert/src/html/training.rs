//! A page as the program that trains the model needs it, so that both see the same blocks and features.

use bl_text::html::HtmlPage;
use bl_types::{Failure, Part};

use super::choice::{self, Model};
use super::reader;
use super::survey::Survey;

#[derive(Default)]
pub struct Lesson {
    /// Empty for one with no words of the page's text, such as a picture.
    pub texts: Vec<String>,
    pub feature_names: Vec<String>,
    /// All blocks' values of the first feature, then of the second, and so on.
    pub features: Vec<f32>,
    pub is_main: Vec<bool>,
}

/// `table` is a model that has been trained on these features.
pub fn blocks(page: &HtmlPage, table: Option<&[u8]>) -> Result<Lesson, Failure> {
    let survey = Survey::of(page);
    let outline = reader::read(page, &survey)?;
    let mut blocks = Lesson::default();
    for entry in &outline.entries {
        blocks.texts.push(if entry.size.letters == 0 { String::new() } else { entry.block.text().to_owned() });
    }
    if let Some(table) = table {
        let parts = choice::parts(&outline, &survey, Model(table)).parts;
        blocks.is_main = parts.iter().map(|part| *part == Part::Main).collect();
    } else {
        let mut columns = choice::named_features(&outline, &survey);
        blocks.feature_names = columns.names.take().unwrap_or_default();
        blocks.features = columns.into_values();
    }
    Ok(blocks)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_model_was_trained_on_these_features() {
        let names = blocks(&HtmlPage::parse_document("<p>Tides").unwrap(), None).unwrap().feature_names;
        assert_eq!(Model::TRAINED.header(), names.join(";").as_bytes(), "run scripts/train");
        assert!(Model::TRAINED.0.len() < 200_000);
    }
}
