//! `docs` and `prices`: Tavily, held to a list of sites. They spend no key unless `key_env` names one.

use bl_request::builder::RequestBuilder;
use bl_request::kind::{Group, Key, KindInfo};
use bl_types::{Failure, HttpRequest};

use super::tavily::{self, Tavily};
use crate::kind::Kind;
use crate::reply::exchange::Exchange;
use crate::reply::reading::Reading;

pub struct SiteSearch(KindInfo);

#[rustfmt::skip]
pub static DOCS: SiteSearch = SiteSearch::to("docs", &[
    "developer.mozilla.org", "docs.python.org", "readthedocs.io", "docs.rs", "doc.rust-lang.org", "go.dev", "nodejs.org",
    "typescriptlang.org", "react.dev", "vuejs.org", "docs.oracle.com", "spring.io", "kotlinlang.org", "cppreference.com",
    "php.net", "learn.microsoft.com", "developer.apple.com", "developer.android.com", "developers.google.com",
    "docs.aws.amazon.com", "docs.github.com", "docs.docker.com", "kubernetes.io", "git-scm.com", "man7.org",
    "postgresql.org", "dev.mysql.com", "sqlite.org", "redis.io", "nginx.org", "pytorch.org", "help.aliyun.com",
    "cloud.tencent.com", "developers.weixin.qq.com", "developer.huawei.com", "open.feishu.cn",
]);

#[rustfmt::skip]
pub static PRICES: SiteSearch = SiteSearch::to("prices", &[
    "smzdm.com", "manmanbuy.com", "gwdang.com", "zol.com.cn", "pconline.com.cn", "price.com.hk", "biggo.com.tw",
    "camelcamelcamel.com", "pcpartpicker.com", "slickdeals.net", "pricerunner.com", "pricespy.co.uk", "idealo.de",
    "idealo.co.uk", "kakaku.com",
]);

impl SiteSearch {
    const fn to(name: &'static str, sites: &'static [&'static str]) -> Self {
        Self(KindInfo { name, sites, group: Group::Specialist, key: Key::Optional(&[]), ..tavily::INFO })
    }
}

impl Kind for SiteSearch {
    fn info(&self) -> &KindInfo {
        &self.0
    }

    fn request(&self, builder: &mut RequestBuilder<'_>) -> HttpRequest {
        Tavily.request(builder)
    }

    fn read(&self, exchange: &Exchange<'_>) -> Result<Reading, Failure> {
        Tavily.read(exchange)
    }
}
