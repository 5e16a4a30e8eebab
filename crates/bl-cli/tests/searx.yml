# For searx 1.1.0. The test fills in PORT and ENGINE.
general: { debug: false, instance_name: test, contact_url: false }
brand: { git_url: "", git_branch: "", issue_url: "", docs_url: "", public_instances: "", wiki_url: "", twitter_url: "" }
search: { safe_search: 0, autocomplete: "", default_lang: "", ban_time_on_fail: 5, max_ban_time_on_fail: 120 }
server:
  port: PORT
  bind_address: 127.0.0.1
  secret_key: only-for-this-test
  base_url: false
  image_proxy: false
  http_protocol_version: "1.0"
  method: POST
  default_http_headers: {}
ui:
  static_path: /usr/share/python3-searx/static
  templates_path: /usr/share/python3-searx/templates
  default_theme: oscar
  default_locale: ""
outgoing: { request_timeout: 4.0, useragent_suffix: "", pool_connections: 10, pool_maxsize: 10 }
engines:
  - name: scripted
    shortcut: sc
    engine: json_engine
    enable_http: true
    search_url: ENGINE/?q={query}
    results_query: items
    url_query: url
    title_query: title
    content_query: snippet
locales: { en: English }
doi_resolvers: { none: "http://127.0.0.1:9/" }
default_doi_resolver: none
