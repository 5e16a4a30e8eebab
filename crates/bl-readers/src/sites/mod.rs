//! The sites whose own API, raw file or data tells more than their page.

mod arxiv;
mod discourse;
mod github;
mod hackernews;
mod stackexchange;
mod wechat;

use crate::reader::Reader;

pub const SITES: &[&dyn Reader] = &[
    &arxiv::Arxiv,
    &discourse::Discourse,
    &github::GitHubFile,
    &github::GitHubIssue,
    &github::GitHubRelease,
    &github::GitHubRepository,
    &hackernews::HackerNews,
    &stackexchange::StackExchangeQuestion,
    &wechat::WeChat,
];
