use super::vendors::VENDORS;
use super::*;

const BASE62: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const HEX: &str = "0123456789abcdef";

/// Keys are drawn here, so that no scanner takes this file for a leak.
fn drawn(random: &mut fastrand::Rng, alphabet: &str, length: usize) -> String {
    (0..length).map(|_| char::from(alphabet.as_bytes()[random.usize(..alphabet.len())])).collect()
}

/// `{62:N}` and `{16:N}` stand for N random characters. Gives the text, and the last of those runs.
fn filled(random: &mut fastrand::Rng, pattern: &str) -> (String, String) {
    let mut text = pattern.to_owned();
    let mut last = String::new();
    while let Some(start) = text.find("{62:").into_iter().chain(text.find("{16:")).min() {
        let end = start + text[start..].find('}').unwrap();
        let alphabet = if text[start..].starts_with("{62") { BASE62 } else { HEX };
        last = drawn(random, alphabet, text[start + 4..end].parse().unwrap());
        text.replace_range(start..=end, &last);
    }
    (text, last)
}

#[test]
fn a_credential_is_found_named_and_masked() {
    let mut random = fastrand::Rng::with_seed(1);
    for (pattern, kind) in [
        ("OPENAI_API_KEY=sk-proj-{62:48}", "OpenAI"),
        ("为什么sk-{16:32}报401", "an API key"),
        ("key%3Dghp_{62:36}", "GitHub"),
        ("https://maps.example/api?key=AIza{62:35}&z=1", "Google"),
        ("{16:32}.{62:16}", "Zhipu"),
        ("/bot1234509876:AA{62:33}/getMe", "Telegram"),
        ("Bearer eyJhbGciOiJIUzI1NiJ9.eyJ{62:40}.{62:43}", "a JWT"),
        ("-----BEGIN RSA PRIVATE KEY----- {62:64} {62:12}== -----END RSA PRIVATE KEY-----", "a private key"),
        ("\"-----BEGIN PRIVATE KEY-----\\n{62:64}\\n{62:64}", "a private key"),
        ("MIIEvQIBADANBgkqhkiG9w0BAQEFAASC{62:32} {62:64}", "a private key"),
        ("postgres://admin:{62:14}@db.example/tides", "an address with a password"),
        ("redis://:a#b/{62:6}@cache.example", "an address with a password"),
        ("mongodb+srv://app:p@{62:9}@db.example/?a=b@c", "an address with a password"),
        ("app:Ab3{62:10}@tcp(db:3306)/tides", "an address with a password"),
        ("https://{16:40}@git.example/a.git", "an address with a token"),
        ("SERPER_API_KEY={16:40}", "after its name"),
        ("{\"client_secret\": \"{62:32}\"}", "after its name"),
        ("aws_secret_access_key = {62:20}/{62:19}", "after its name"),
        ("-H 'Authorization: Basic {62:28}'", "after its name"),
        ("tool --api-key {16:32}", "after its name"),
        ("Server=db;User=sa;Password=Ab3{62:9};", "after its name"),
        ("密钥：{62:32}", "after its name"),
        ("密码是k3Xp9Qw2{62:6}", "after its name"),
        ("my api key is {62:32} and it", "after its name"),
        ("<password>k3Xp9Qw2{62:8}</password>", "after its name"),
        ("DB_PASS=k3{62:14}", "after its name"),
        ("mysql -u root -pk3Xp9Qw2{62:6}", "after its name"),
        ("set aws_secret_access_key {62:40}", "after its name"),
        ("token={16:40}", "after its name"),
        ("https://maps.example/v3?key={16:32}", "after its name"),
        ("{\"kty\":\"EC\",\"d\":\"{62:43}\"}", "after its name"),
        ("Private-Lines: 1 AAAAI{62:43}", "a private key"),
        ("curl -u admin:{62:14} https://a.example", "an address with a password"),
        ("postgres%3A%2F%2Fadmin%3A{62:14}%40db.example", "an address with a password"),
        ("postgres:\\/\\/admin:{16:14}@db.example", "an address with a password"),
        ("http://a.example,http://bob:{16:14}@b.example", "an address with a password"),
        ("postgres://admin:12#{62:9}@db.example", "an address with a password"),
        ("https://hooks.example/services/T01/B02/{62:24}", "a webhook"),
        ("https://a.example/bot/v2/hook/{16:8}-{16:4}-{16:4}-{16:4}-{16:12}", "a webhook"),
        ("myowntokenisghp_{62:36}", "GitHub"),
        ("jdbc:oracle:thin:app/{62:12}@db:1521/x", "an address with a password"),
        ("PGPASSWORD=sGLWAWzW{62:4}", "after its name"),
        ("acme_live_{62:40}", "an API key"),
    ] {
        let (text, secret) = filled(&mut random, pattern);
        let text = format!("why is {text} refused");
        let found = find(&text);
        assert!(found.first().is_some_and(|first| first.kind.contains(kind)), "{text}: {found:?}");
        assert!(!masked(&text).contains(&secret), "{}", masked(&text));
        assert!(masked(&text).starts_with("why is ") && find(&masked(&text)).is_empty(), "{}", masked(&text));
    }
}

#[test]
fn a_password_may_be_a_word() {
    for password in ["Monkey", "dragonpass", "hunter2", "$ecretWord", "潮汐表很长"] {
        assert_eq!(masked(&format!("https://bob:{password}@a.example")), "https://bob:REDACTED@a.example");
    }
}

#[test]
fn hardly_any_token_of_a_vendor_is_missed() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut tried = 0;
    let mut missed = Vec::new();
    for (prefix, least) in VENDORS.iter().flat_map(|(_, prefixes)| *prefixes) {
        for alphabet in [BASE62, &BASE62[..52], &BASE62[26..], HEX].repeat(10) {
            let token = format!("{prefix}{}", drawn(&mut random, alphabet, 20.max(*least)));
            tried += 1;
            if masked(&format!("({token})")) != "(REDACTED)" {
                missed.push(token);
            }
        }
    }
    assert!(missed.len() * 1000 <= tried, "{missed:?} of {tried}");
}

#[test]
fn talk_placeholders_and_hashes_are_no_credentials() {
    let mut random = fastrand::Rng::with_seed(3);
    let talk = "sk-learn-logistic-regression-tutorial-2024 | sk-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx | sk-your-api-key-goes-right-here
        | sk-1234567890abcdef1234567890abcdef | sk-proj-********************Zq3A | sk-ant-api03-... | AKIAIOSFODNN7EXAMPLE
        | ghp_ token scopes | hf_hub_download_with_resume_and_cache_directory | npm_config_registry_mirror_for_mainland_china
        | SKPaymentTransactionObserverDelegateMethods | BSAFactoryConfigurationBuilderException | ASIAPACIFICREGION
        | secret_key_base_missing_for_production_environment_rails | API-GATEWAY-TIMEOUT-CONFIGURATION-ERROR
        | postgres://user:password@localhost/db | mysql://root:123456@localhost | amqp://guest:guest@localhost:5672
        | postgres://app:${DB_PASSWORD}@db | redis://:<password>@host | https://user:****@a.example | mongodb://u:mypassword@h
        | https://oauth2:$CI_JOB_TOKEN@git.example | mysql://用户:密码@主机 | ftp://me:YOUR_PASSWORD@a.example | ssh://git@a.example:22/x
        | https://a.example:8080/@me | https://a.example/x:y@z | http://[::1]:80/?a=b@c | from:Bob2024x@a.example | node:20-alpine@sha256:{16:64}
        | -----BEGIN RSA PRIVATE KEY----- vs -----BEGIN PRIVATE KEY----- | -----BEGIN CERTIFICATE----- MIIDdzCCAl+gAwIBAgIE{62:44}
        | -----BEGIN OPENSSH PRIVATE KEY----- invalid format | eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9 | ssh-ed25519 AAAAC3Nza{62:59}
        | commit {16:40} | sha256={16:64} | integrity=sha512-{62:86}== | duplicate key: {16:32} | PublicKeyToken={16:16}
        | password: {16:32} | password=$2y$10${62:53} | password=request.form[0] | using password: YES | password: authentication failed
        | api_key=os.environ.get | secret=my-app-secret-name | Authorization: Bearer YOUR_ACCESS_TOKEN | Bearer authentication/authorization
        | forgot password: Windows11 | password: PBKDF2WithHmacSHA256 | wifi密码：WPA2-Personal | postgresql://scott:tiger@localhost
        | postgres://me:mypass123@db | mysql://user:p@ss@host | https://oauth2:$TOKEN_V2@a.example | sk-proj-abc123def456ghi789jkl012
        | SA_PASSWORD=MyPassword123 | Authorization: Basic dXNlcm5hbWU6cGFzc3dvcmQ= | Host key: SHA256:{62:43} | public key: {62:43}=
        | token: 0x{16:40} | CREDENTIALS=/home/me/proj-381204-{16:12}.json | sk-learn-for-beginners-part1-{16:12} | docker run -u 1000:1000
        | req_{62:40} | chatcmpl-{62:29} | pi_{62:24} | docker run -u nobody:nobody | the password is incorrect | key is {16:40}
        | id={16:8}-{16:4}-{16:4}-{16:4}-{16:12} | https://video.example/watch?v={62:11} | https://a.example/fc-news/{16:40}
        | client_secret=getClientSecretFromVault | password=sha256_password | --password-file /etc/app2/Secret.txt";
    for pattern in talk.split('|') {
        let (text, _) = filled(&mut random, pattern.trim());
        assert_eq!(masked(&text), text);
    }
}

#[test]
fn any_text_is_scanned_without_a_fault() {
    let pieces: Vec<_> =
        "://|:|@|=|：| |-----|BEGIN |PRIVATE KEY|sk-|eyJ|.|/|%|\\|潮|\"|password|Bearer|aB3dE9fG7hJ2kL5mQ8"
            .split('|')
            .collect();
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..5000 {
        let text: String = (0..random.usize(..14)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let found = find(&text);
        assert!(found.windows(2).all(|pair| pair[0].place.end <= pair[1].place.start), "{text}");
        assert_eq!(masked(&text).matches(MASK).count(), found.len());
    }
}

#[test]
fn a_parameter_is_judged_by_its_name_and_its_looks() {
    for (pairs, expected) in [
        ("sortkey=title sort_key=docs2024 page=a1b2c3d4 code=US engine=google_scholar", Secrecy::None),
        ("appid=9f8e7d1c5b3a2046 x=correcthorsebattery", Secrecy::Opaque),
        ("key=title spaceKey=ENG index_key=docs-v2 token=48213 code=4f9a2c sid=83920175", Secrecy::Doubtful),
        (
            "key=a1b2c3 X-Api-Key=word X-Team-Token=TOPSECRET token=correcthorsebattery jwt=x PHPSESSID=1",
            Secrecy::Likely,
        ),
    ] {
        for (name, value) in pairs.split(' ').filter_map(|pair| pair.split_once('=')) {
            assert_eq!(secrecy(name, value), expected, "{name}={value}");
        }
    }
}

#[test]
fn an_address_may_hold_one_in_any_of_its_parts() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut address = |rest: &str| filled(&mut random, &format!("https://{rest}"));
    for rest in "me:pw@a.test pw@a.test a.test/?X-Amz-Signature={16:8} a.test/#access_token={16:8} a.test/?jwt={16:8} \
        a.test/?pw={62:12} a.test/?pass_ticket={62:30} a.test/?t={62:40} a.test/reset-password/{16:40} \
        a.test/?code={16:20} a.test/?sessionid={16:8} a.test/x;jsessionid={16:32} a.test/#/in?ticket={16:20} \
        a.test/?next=%2Fx%3Ftoken%3D{16:8} a.test/?x=ghp_{62:36} a.test/s/eyJhbGciOiJIUzI1NiJ9.eyJ{62:9}.{62:43}"
        .split(' ')
    {
        let (address, secret) = address(rest);
        assert!(is_in_address(&address.parse().unwrap()), "{address}");
        assert!(secret.is_empty() || !masked_address(&address).contains(&secret), "{address}");
    }
    for rest in
        "a.test/reset-password a.test/?keyword=token a.test/#api-key a.test/?code=US a.test/?zip_code=100080 a.test/c/{16:40}?id={16:32}"
            .split(' ')
    {
        let (address, _) = address(rest);
        assert!(!is_in_address(&address.parse().unwrap()), "{address}");
        assert_eq!(masked_address(&address), address);
    }
}
