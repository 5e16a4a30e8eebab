//! The words of search pages and of their notices. Case, accents and punctuation do not count, and `*` is any ending.

use std::sync::LazyLock;

use super::words::Phrases;

macro_rules! phrases {
    ($(#[$doc:meta])* $name:ident = $list:literal) => {
        $(#[$doc])*
        pub static $name: LazyLock<Phrases> = LazyLock::new(|| Phrases::new($list));
    };
}

phrases!(
    SEARCH = "search, searched, searching, query, suche, gesucht, recherche, buscar, busqueda, busca, pesquisa,
    ricerca, cerca, zoeken, szukaj, wyszukiwan*, hledani, vyhledavani, sök*, søg*, haku, keresés, arama, căutare,
    поиск*, запрос*, пошук*, αναζήτηση*, بحث, البحث, جستجو, חיפוש, खोज, tìm kiếm, pencarian, ค้นหา, 搜索, 搜尋, 查询,
    检索, 検索, 검색"
);

phrases!(
    RESULTS = "result, results, hit, hits, match, matches, treffer, ergebnis*, suchergebnis*, resultat*,
    resultado*, risultat*, zoekresultat*, wynik*, výsledk*, träffar, sökresultat, tulos*, tuloks*, hakutulo*, találat*,
    sonuç*, rezultat*, результат*, αποτελέσματα, نتائج, نتيجة, نتایج, תוצאות, परिणाम, kết quả, hasil, ผลลัพธ์,
    ผลการค้นหา,
    结果, 結果, 결과"
);

phrases!(
    /// With a number, these count results too.
    FOUND = "found, showing, gefunden, trouvé*, encontrad*, trovat*, найден*, 找到, 件"
);

/// For each language: words that deny, and what they deny when they stand shortly before it.
#[rustfmt::skip]
const DENIALS: [(&str, &str); 15] = [
    (
        "no, not, cannot, none, nothing, zero, never, unable, failed, without",
        "result*, match*, hit, hits, find, found, locate, return*, yield*, turn up, turned up, come up, came up, to
    show,
        to display, to see, anything, items, entries, records, documents, articles, posts, pages, products, listings",
    ),
    ("kein*, nicht, nichts, null", "treffer, ergebnis*, suchergebnis*, gefunden, finden, eintrag*, übereinstimmung*"),
    ("aucun*, pas, rien", "résultat*, trouv*, correspond*, réponse*, article*, document*"),
    ("no, sin, ningún*, nada", "resultado*, encontr*, coincid*, hallado"),
    ("não, nenhum*, sem, nada", "resultado*, encontr*, correspond*"),
    ("non, nessun*, niente, nulla", "risultat*, trova*, corrispond*"),
    ("geen, niet, niets", "resulta*, zoekresulta*, gevonden, vinden"),
    ("inga, inget, intet, ingen, inte, ikke", "resultat*, träff*, treff, hitta*, fundet, funnet"),
    ("brak, nie, nic, žádn*", "wynik*, znalez*, výsledk*, nalezen*"),
    ("не, нет, ничего, нічого, немає", "результат*, найд*, найти, нашл*, совпаден*, знайд*"),
    ("không, chưa", "kết quả, tìm thấy, tìm được"),
    ("tidak, tak", "hasil, ditemukan, menemukan"),
    ("لا, لم", "نتائج, نتيجة, العثور"),
    (
        "没, 沒, 未, 无, 無, 不",
        "结果, 結果, 找到, 查到, 搜到, 搜索到, 搜尋到, 查询到, 检索到, 匹配, 符合, 相关, 相關, 内容, 內容, 记录, 数据, 資料, 收录",
    ),
    ("ei, nincs, nem, niciun, nu, δεν", "tulo*, löyty*, találat*, rezultat*, găsit*, βρέθηκ*"),
];

pub static DENIED: LazyLock<Vec<(Phrases, Phrases)>> =
    LazyLock::new(|| DENIALS.iter().map(|(denial, thing)| (Phrases::new(denial), Phrases::new(thing))).collect());

phrases!(NONE = "nothing here, nothing for, nothing on, nothing about, found nothing, we have no, found no, found none,
    returned nothing, returned no, matched nothing, matched no, matches nothing, yielded nothing, up nothing, up empty,
    back empty, empty handed, a blank, no luck, no dice, unsuccessful, no such, results none, results for none, not
    exist, nothing found, erfolglos, ergebnislos, nenalezen*, nebyl*, bulunamadı, bulamadık, sonuç yok, 找不到, 搜不到, 查不到,
    查无, 查無, 空空如也, 一无所获, 结果为空, 什么都没, 什么也没, 不存在, 見つかりません,
    見つからな, 見つけられ, 一致しません, 結果はありません, 結果がありません, 情報はありません, 該当なし, 결과가 없, 결과 없, 찾을 수 없,
    찾지 못, ไม่พบ, नहीं मिला, परिणाम नहीं, לא נמצאו, یافت نشد");

phrases!(
    /// Given unasked, this advice means that nothing was found.
    ADVICE = "check your spelling, check the spelling, different keyword*, other keyword*, fewer keyword*,
    different search, another search, broaden your, 换个关键, 换个词, 更换关键, 其他关键"
);

phrases!(
    /// They deny as "not" does.
    OBSTACLES = "hide, hides, hidden, locked, withheld, empty, nowhere, too, require*, to continue, to proceed, 隐藏, 为空"
);

phrases!(
    /// A notice is about us or them, where a remark is about the rows.
    PARTIES = "we, us, our, you, your, account, index, server, service, keyword*, wir, uns, ihr*, nous, vous, votre,
    мы, вы, ваш*, 我们, 您, 你, 账号, 会员, 服务, 关键词"
);

phrases!(
    /// What rows are or show, and what a reader does with one.
    ROW_PARTS = "price*, tax, taxes, delivery, shipping, stock, title*, headline*, link, links, date, dates, times, rating*,
    summar*, abstract*, excerpt*, image*, author*, article*, document*, item*, product*, record*, entry, entries,
    listing*, pages, posts, files, content, data, click, tap, select, preis*, titel, klick*, prix, titre*, cliquez,
    precio*, título*, цен*, 价格, 标题, 点击, 内容, 数据, 文章, 商品, 価格, クリック"
);

phrases!(CONDITIONS = "if, wenn, falls, si, если, 如果, 若");

phrases!(
    /// Before the word for results, these make a demand of what stands before them.
    PURPOSES = "to see, to view, to access, to unlock, to load, 查看"
);

phrases!(
    /// "Click to see all results" holds none back.
    FURTHER = "all, more, other, similar, 全部, 所有, 更多"
);

phrases!(
    /// A banner with these tells of a fault to come, unless it has one of `ONGOING`.
    PLANS = "scheduled, planned, upcoming, tomorrow, tonight, weekend, monday, tuesday, wednesday, thursday, friday,
    saturday, sunday, geplant*, prévu*, programad*, планов*, 将于, 將於, 计划, 予定, 예정"
);

phrases!(
    ONGOING = "until, currently, now, back, in progress, under way, undergoing, is down, are down, is offline,
    is unavailable, 正在"
);

phrases!(FAULT = "went wrong, gone wrong, an error, error occurred, error has, error while, error code, server error,
    internal error, unexpected error, search error, database error, fatal error, unavailable, not available,
    not working, not responding, not reachable, unreachable, try again, try later, retry, check back, come back later,
    be back, back soon, back shortly, right back, maintenance, outage, is down, are down, offline, out of service,
    out of order, having trouble, having problems, having issues, experiencing, technical difficult*,
    technical problem*, technical issue*, a problem, timed out, too long, bad gateway, overloaded, over capacity, search
    failed,
    request failed, failed to, unable to, could not, been disabled, is disabled, turned off, temporarily, failure,
    interruption, disruption, is broken, cannot be, been discontinued, shut down,
    being rebuilt, oops, whoops,
    ein fehler, fehler aufgetreten, nicht verfügbar, nicht erreichbar, störung, wartung*, schiefgelaufen, später erneut,
    une erreur, indisponible, pas disponible, réessay*, en panne, un error, no disponible, no está disponible,
    mantenimiento, inténtalo, inténtelo, salió mal, um erro, indisponível, manutenção, tente novamente, un errore,
    non disponibile, non è disponibile, manutenzione, riprova*, fout opgetreden, niet beschikbaar, onderhoud, storing,
    wystąpił błąd, niedostępn*, spróbuj ponownie, произошла ошибка, ошибка сервера, недоступ*, пошло не так, не
    работает,
    технические работы, попробуйте позже, повторите, сталася помилка, hata oluştu, kullanılamıyor, xảy ra lỗi, bảo trì,
    thử lại, terjadi kesalahan, coba lagi, حدث خطأ, 出错, 出錯, 已关闭, 发生错误, 發生錯誤, 系统错误, 服务器错误, 系统异常, 服务异常,
    网络异常, 故障, 维护, 維護, 不可用, 无法使用, 無法使用, 无法访问, 暂时无法, 暫時無法, 繁忙, 忙碌, 开小差, 稍后再, 稍後再, 稍候再,
    重试, 重試, 搜索失败, 加载失败, 请求失败, 请求超时, 升级中, 正在升级, 暂停, 暫停, エラーが発生, メンテナンス, 利用できません,
    利用いただけません, 障害, 再度お試し, 오류가 발생, 점검, 다시 시도, 이용할 수 없, 사용할 수 없");

phrases!(
    /// These name a fault when they are all of a line, but for a status.
    FAULT_LABELS = "error, http error, fehler, erreur, erro, errore, fout, błąd, ошибка, hata, lỗi, 错误, 錯誤, エラー, 오류"
);

phrases!(BLOCK = "access denied, access is denied, forbidden, been blocked, is blocked, was blocked, are blocked,
    request blocked, been banned, is banned, are banned, been suspended, access restricted, is restricted,
    been restricted, not allowed, not permitted, not authorized, not authorised, not have permission, not have access,
    request was rejected, been refused, in your country, in your region, suspicious, unusual activity, automated, a
    robot, a bot,
    re human, are human, zugriff verweigert, gesperrt, accès refusé, été bloqué*, acceso denegado, acesso negado,
    bloquead*, accesso negato, toegang geweigerd, odmowa dostępu, доступ запрещ*, доступ ограничен, заблокирован*,
    не робот, 拒绝访问, 访问被拒, 禁止访问, 访问受限, 限制访问, 无权, 没有权限, 封禁, 被封, 拦截, 被屏蔽, 拒絕存取, 法律法规,
    アクセスが拒否, アクセスが制限, ブロックされ, 차단, 접근이 거부");

phrases!(
    LIMIT = "too many requests, too many searches, too many queries, rate limit*, slow down, too fast, too quickly,
    too often, too frequent*, limit reached, limit exceeded, search limit, daily limit, reached your, reached the limit,
    exceeded, used up, used all, quota, throttled, between searches, before searching again, zu viele anfragen,
    zu viele such*, trop de requêtes, trop de recherches, demasiadas, muitas solicitações, muitas requisições,
    troppe richieste, te veel verzoeken, zbyt wiele, слишком много запросов, слишком часто, превышен*, 频繁, 頻繁, 太快,
    过快, 上限, 次数已, 次数过多, 超出限制, リクエストが多すぎ, 요청이 너무, 너무 많은 요청"
);

phrases!(LOGIN = "sign in to search, sign in to continue, sign in to view, sign in to see, sign in to use,
    sign in to access, log in to search, log in to continue, log in to view, log in to see, log in to use,
    log in to access, login to search, login to continue, login to view, login to see, please sign in, please log in,
    please login, please register, must sign, must log, must login, must register, need to sign, need to log,
    need to login, have to sign, have to log, be signed in, be logged in, sign in required, sign in first, log in first,
    login required, login is required, authentication required, account required, account is required,
    subscription required, need an account, to unlock, guests cannot, requires an account, requires a subscription,
    account to continue,
    account to search, account to see, account to view, subscribe to continue, subscribe to see, subscribe to search,
    members only, only members, subscribers only, only subscribers, registered users, session expired,
    session has expired, been signed out, been logged out, melden sie sich an, bitte anmelden, anmeldung erforderlich,
    angemeldet sein, connectez vous pour, veuillez vous connecter, être connecté, connexion requise, inicia sesión para,
    inicie sesión para, iniciar sesión para, debes iniciar, faça login para, accedi per, effettua l accesso, log in om,
    zaloguj się aby, войдите чтобы, войдите в, необходимо войти, авторизуйтесь, требуется авторизация, 请登录, 请先登录,
    登录后, 需要登录, 登录才能, 登录已过期, 仅限会员, 請登入, 請先登入, 登入後, ログインしてください, ログインが必要, 로그인이 필요,
    로그인 후, 로그인해, vui lòng đăng nhập, silakan masuk");

phrases!(
    /// These ask for a login when they are all of a heading.
    LOGIN_LABELS = "sign in, log in, login, sign up, anmelden, connexion, iniciar sesión, вход, 登录, 登入, ログイン, 로그인"
);

phrases!(
    PARKED = "this domain, domain is, domain may, domain has, domain name is, domain name has, domain for sale,
    domain expired, domain parking, is for sale, be for sale, is parked, parked free, parked domain, under construction,
    coming soon, account suspended, diese domain, zum verkauf, ce domaine, ce nom de domaine, este dominio, este
    domínio,
    questo dominio, dit domein, этот домен, домен прода*, 该域名, 此域名, 本域名, 域名出售, 域名正在, 域名已, 域名转让,
    域名停放, 此網域, 建设中, このドメイン, 이 도메인"
);

phrases!(
    /// These head a list that is not the results.
    OTHER_LISTS = "popular, trending, recommended, recommendations, suggested, suggestions, featured, sponsored,
    promoted, ads, advertis*, bestsell*, best sell*, top sell*, deals, new arrivals, favourites, favorites, editor*,
    most read, most viewed, top stories, top articles, picks, also like, may like, might like, also enjoy,
    interested in, meanwhile, meantime, instead, try these, try one of, more from, read next, read more, see also,
    further reading, from our, from the archive*, elsewhere, beliebt*, empfehlung*, empfohlen*, meistgelesen*,
    interessieren, populaire*, recommand*, à lire, aussi, populares, recomend*, más leído*, interesar,
    popolari, consigliat*, populair*, polecane, popularne, популярн*, рекоменд*, читайте,
    热门, 熱門, 推荐, 推薦, 猜你, 喜欢, 感兴趣, 精选, 大家都在, 热搜, 热点, 热销, 畅销, 广告, 赞助, 人気, おすすめ, 인기, 추천"
);

phrases!(
    /// These head another list too, unless results were announced: then they name their order or a group of them.
    GROUPS = "related, latest, recent, neueste*, ähnliche, relacionad*, correlat*, похожие, 最新, 相关文章, 相关阅读,
    関連記事, 新着"
);

phrases!(
    /// What a search finds. Results may have no other heading.
    THINGS = "all, web, article*, page*, document*, post*, product*, item*, news, book*, topic*, thread*, file*, video*,
    artikel, seiten, artículos, статьи, 全部, 网页, 文章, 文档, 帖子, 商品, 新闻, 記事"
);

phrases!(
    /// What follows one of these is a query, and not the page's own words.
    CORRECTIONS = "did you mean, do you mean, instead for, related searches, meinten sie, meintest du, vouliez vous
    dire,
    essayez avec, quisiste decir, quiso decir, quis dizer, forse cercavi, bedoelde, имели в виду, 是不是要找, 是不是想,
    是否要找, 要找的是不是, 是不是在找, 仍然搜索, 相关搜索, もしかして"
);

phrases!(
    /// They open a notice, and do not say of which kind.
    REGRETS = "sorry, unfortunately, apolog*, uh oh, oh no, leider, désolé*, malheureusement, lo sentimos, desculpe,
    spiacenti, helaas, niestety, к сожалению, извините, üzgünüz, xin lỗi, maaf, 抱歉, 对不起, 對不起, 遗憾, 哎呀, 申し訳, 죄송"
);

phrases!(
    CONSENT = "cookie*, consent, privacy, datenschutz*, confidentialité, privacidad*, куки, 隐私, 隱私, クッキー, 쿠키"
);

phrases!(
    /// A page of results makes such offers and remarks too.
    ASIDES = "to save, to personali*, to get alerts, to sync, to comment, to post, to reply, to follow, to bookmark,
    for a better, newsletter, our app, free shipping, tip, tips, hint, safesearch, safe search, sort, sorted, ordered
    by,
    ranked by, filter by, filtered by, to filter, to narrow, advanced search, powered by, welcome back,
    what we found, showing results, showing pages, took,
    refine, use quotes, quotation marks, all words, exact phrase, wildcard*,
    may have been, results may, our partners, including results, searching in, feedback, tell us, sortier*, trier, ordenar, 保存, 收藏,
    同步,
    评论, 更好, 排序, 筛选"
);

phrases!(
    /// Beside these, "0" counts no results and "please sign in" is an offer.
    FURNITURE = "filter*, welcome"
);

phrases!(
    /// They tie a heading's word for results to the query or the site.
    LINKS = "for, in, on, of, from, to, about, by, with, matching, containing, für, zu, pour, de, du, para, da, per,
    della, di, voor, dla, по, для"
);

phrases!(VERBS = "is, are, was, were, be, has, have, will, can, only");

phrases!(
    /// A sentence that introduces the results opens with one of these.
    POINTERS = "here are, here is, here s, below are, the following, these are, hier sind, voici, 以下, 下面, 下列"
);

phrases!(
    /// The heading of a search page may open with one of these.
    INVITATIONS = "search the, search our, search this, search all"
);
