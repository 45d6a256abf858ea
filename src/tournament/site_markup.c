// What the site's pages share.
#include "tournament/publish.h"
#include "tournament/site.h"

// clang-format off
static const char *const style[] = {
":root{color-scheme:light dark;--page:#eef0f5;--surface:#fff;--line:#dcdfe8;--text:#1b2030;",
"--muted:#5b6379;--accent:#4a55cf;--soft:#e6e8fc;--win:#3d7fd9;--draw:#b4bac9;--loss:#e58a45;",
"--bad:#bd2c3a}",
"@media(prefers-color-scheme:dark){:root{--page:#0f1219;--surface:#191d28;--line:#2b3142;",
"--text:#e5e8f1;--muted:#9aa3ba;--accent:#939dff;--soft:#272c55;--win:#4f8fe6;--draw:#4a536b;",
"--loss:#d47c3a;--bad:#ff8b94}}",
"*{box-sizing:border-box}",
"body{margin:0 auto;max-width:1040px;padding:32px 20px 56px;background:var(--page);",
"color:var(--text);font:15px/1.45 system-ui,'Segoe UI','Noto Sans','Liberation Sans',sans-serif}",
"h1{margin:0;font-size:28px;overflow-wrap:anywhere}",
"h2{margin:32px 0 4px;font-size:18px}",
"h3{margin:0;font-size:13px;color:var(--muted)}",
"h1.title::first-letter,h3::first-letter{text-transform:uppercase}",
"p{margin:2px 0 12px;color:var(--muted)}",
"a{color:var(--accent);text-decoration:none}",
"a:hover{text-decoration:underline}",
"small{color:var(--muted);font-size:13px}",
".card,.figure{background:var(--surface);border:1px solid var(--line);border-radius:10px}",
".card{margin-top:8px;padding:6px 14px;overflow-x:auto}",
".figures{display:flex;flex-wrap:wrap;gap:12px;margin-top:20px}",
".figure{flex:1 1 150px;padding:12px 16px;overflow-wrap:anywhere}",
".figure b{display:block;font-size:22px}",
"table{width:100%;border-collapse:collapse;font-variant-numeric:tabular-nums}",
"th{color:var(--muted);font-size:13px;font-weight:600}",
"th,td{padding:7px 8px;text-align:right;white-space:nowrap}",
"td{border-top:1px solid var(--line)}",
".text{text-align:left}",
".name{max-width:260px;overflow:hidden;text-overflow:ellipsis;text-align:left}",
".plot{width:26%;min-width:130px}",
".tag{margin-left:6px;padding:1px 7px;border-radius:9px;background:var(--soft);font-size:12px}",
".bad{color:var(--bad);text-align:left;white-space:normal;overflow-wrap:anywhere}",
"p.card{padding:12px 16px;margin-top:16px}",
"svg{display:block;width:100%;height:16px;overflow:visible}",
".axis{stroke:var(--draw)}",
".span{stroke:var(--accent);stroke-width:4;stroke-linecap:round;opacity:.4}",
".dot{fill:var(--accent)}",
".bar{display:flex;height:10px;min-width:90px;border-radius:5px;overflow:hidden}",
".won{background:var(--win)}.drawn{background:var(--draw)}.lost{background:var(--loss)}",
".key{display:inline-block;width:10px;height:10px;margin:0 4px 0 8px;border-radius:3px}",
".matrix{width:auto;margin:8px 0;border-collapse:separate;border-spacing:2px;font-size:13px}",
".matrix td{min-width:42px;padding:6px 4px;border:0;border-radius:4px;text-align:center}",
".matrix th{padding:4px 8px;font-weight:400}",
".matrix thead th{vertical-align:bottom;text-align:center}",
".upright thead a{display:inline-block;max-height:130px;overflow:hidden;text-overflow:ellipsis;",
"writing-mode:vertical-rl;rotate:180deg}",
".dense td{min-width:14px;padding:0;border-radius:2px;font-size:0}",
".dense th{padding:0 4px;font-size:11px;line-height:14px}",
".dense thead th{padding:4px 0}",
".up{background:color-mix(in srgb,var(--win) var(--by),var(--line))}",
".down{background:color-mix(in srgb,var(--loss) var(--by),var(--line))}",
".bracket{display:flex;gap:20px;padding:14px}",
".round{display:flex;flex:1;flex-direction:column;min-width:190px;max-width:320px}",
".ties{display:flex;flex:1;flex-direction:column;justify-content:space-around}",
".tie{margin-top:10px;padding:6px 10px;border:1px solid var(--line);border-radius:8px}",
".tie div{display:flex;justify-content:space-between;gap:12px;white-space:nowrap}",
".tie a{overflow:hidden;text-overflow:ellipsis;color:var(--muted)}",
".through{font-weight:700}.through a{color:var(--accent)}",
};
// clang-format on

void wt_site_add_text(wt_site *site, const char *text) {
    for (const char *at = text; *at; at++) {
        if (strchr("&<>\"'", *at)) {
            WT_HTML(site, "&#%d;", *at);
        } else {
            wt_buffer_add(&site->page, at, 1);
        }
    }
}

void wt_site_begin_page(wt_site *site, const char *title) {
    WT_HTML(site,
            WT_SITE_SIGNATURE "\n<html lang=en><meta charset=utf-8>"
                              "<meta name=viewport content='width=device-width,initial-scale=1'>"
                              "<meta http-equiv=Content-Security-Policy "
                              "content=\"default-src 'none';style-src 'unsafe-inline'\"><title>");
    wt_site_add_text(site, title);
    WT_HTML(site, "</title>\n<style>");
    for (size_t i = 0; i < WT_COUNT(style); i++) {
        WT_HTML(site, "%s\n", style[i]);
    }
    WT_HTML(site, "</style>\n");
}

wits_status wt_site_end_page(wt_site *site, const char *name) {
    WT_HTML(site, "</html>\n");
    const char *path = wt_publish_path(&site->region, site->def->folder, name);
    return site->region.failed ? WITS_ERROR_MEMORY
                               : wt_publish_file(path, WT_SITE_SIGNATURE, &site->page,
                                                 site->standings->tournament->log);
}

const char *wt_site_name(const wt_site *site, uint32_t competitor) {
    const wt_placing *placing = wt_placing_of(site->standings, competitor);
    return site->def->uses_pseudonyms ? placing->pseudonym : placing->team->name;
}

void wt_site_add_link(wt_site *site, uint32_t competitor) {
    WT_HTML(site, "<a href=entry-%u.html>", site->standings->places[competitor] + 1);
    wt_site_add_text(site, wt_site_name(site, competitor));
    WT_HTML(site, "</a>");
}

void wt_site_add_forfeit(wt_site *site, const wt_placing *placing) {
    if (site->def->shows_sources) {
        wt_site_add_text(site, placing->forfeit);
    } else {
        WT_HTML(site, "it %s", wt_forfeit_summary(placing->forfeit_kind));
    }
}

void wt_site_add_figure(wt_site *site, const char *figure, const char *caption) {
    WT_HTML(site, "<div class=figure><b>%s</b><small>%s</small></div>", figure, caption);
}

void wt_site_add_bar(wt_site *site, const wt_tally *tally) {
    WT_HTML(site,
            "<div class=bar><i class=won style=flex:%u></i><i class=drawn style=flex:%u></i>"
            "<i class=lost style=flex:%u></i></div>",
            tally->wins, tally->draws, tally->losses);
}

void wt_site_add_interval(wt_site *site, wt_estimate estimate, double least, double most,
                          double mark) {
    double scale = 100 / WT_MAX(most - least, 1e-9);
    WT_HTML(site,
            "<svg aria-hidden=true><line class=axis x1=%.1f%% x2=%.1f%% y1=-10 y2=26 />"
            "<line class=span x1=%.1f%% x2=%.1f%% y1=8 y2=8 /><circle class=dot cx=%.1f%% cy=8 "
            "r=4.5 /></svg>",
            (mark - least) * scale, (mark - least) * scale, (estimate.low - least) * scale,
            (estimate.high - least) * scale, (estimate.value - least) * scale);
}
