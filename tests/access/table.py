"""Who may use each route. A method that a route does not list is open to nobody.

The player owns the legion, the force and the catalogue, and is the member whom an address numbers. The player and
the opponent are paired. A bystander is a third member of the campaign; a stranger has an account and nothing else.
"""

OWNER = frozenset({"player"})
ORGANISER = frozenset({"organiser"})
SELF = OWNER | ORGANISER
PAIRED = SELF | {"opponent"}
MEMBERS = PAIRED | {"bystander"}
USERS = MEMBERS | {"stranger"}
ANYONE = USERS | {"visitor"}

# Who may while the campaign is private and the force unshared, and who may once they are not.
AUDIENCES = {
    "owner": (OWNER, OWNER),
    "organiser": (ORGANISER, ORGANISER),
    "self": (SELF, SELF),
    "paired": (PAIRED, PAIRED),
    "members": (MEMBERS, MEMBERS),
    "users": (USERS, USERS),
    "anyone": (ANYONE, ANYONE),
    "nobody": (frozenset(), frozenset()),
    "watchers": (MEMBERS, ANYONE),
    "signed-in-watchers": (MEMBERS, USERS),
    "readers": (OWNER, ANYONE),
    "signed-in-readers": (OWNER, USERS),
}

# A line that is not indented starts the routes under it, and `.` is that start itself.
TABLE = """
/
    .                                   GET=anyone
    healthz                             GET=anyone
    progress/                           GET=anyone
    terminal-worker.js                  GET=anyone
    ^api/                               GET=nobody POST=nobody PUT=nobody PATCH=nobody DELETE=nobody
    legions/                            GET=users POST=users
    forces/                             GET=users
    forces/new/                         GET=users POST=users
    forces/upload/                      GET=users POST=users
    forces/upload/answer/               POST=users
    forces/upload/keep/                 POST=users
    catalogues/                         GET=anyone POST=users
    battles/                            GET=users
    battles/new/                        GET=users POST=users
    play/<invite>/                      GET=anyone POST=users
    play/<invite>/news/                 GET=owner
    play/<invite>/withdrawal/           POST=owner
    reports/<token>/                    GET=anyone
    reports/<token>/steps/              GET=anyone
    campaigns/                          GET=anyone
    campaigns/new/                      GET=users POST=users
    campaigns/import/                   GET=users POST=users
    join/<invite>/                      GET=anyone POST=users
    drawings/<figure>/<colours>.svg     GET=anyone
/legions/shared/<link>/
    .                                   GET=anyone
    titans/<tag>/                       GET=anyone
    titans/<tag>/picture/               GET=anyone
/legions/<legion_id>/
    .                                   GET=owner POST=owner
    edit/                               GET=owner POST=owner
    link/                               POST=owner
    titans/<tag>/                       GET=owner
    titans/<tag>/edit/                  GET=owner POST=owner
    titans/<tag>/delete/                GET=owner POST=owner
    titans/<tag>/link/                  POST=owner
    titans/<tag>/notes/<battle>/        GET=owner POST=owner
    titans/<tag>/picture/               GET=owner
    titans/<tag>/honours/               GET=owner POST=owner
    titans/<tag>/release/               POST=owner
/forces/<force_id>/
    .                                   GET=readers
    edit/                               POST=owner
    undo/                               POST=owner
    history/                            GET=owner POST=owner
    sheet/                              GET=readers
    notes/                              GET=owner POST=owner
    print/                              GET=readers
    odds/                               GET=readers
    compare/                            GET=owner
    download/                           GET=readers
    clone/                              POST=signed-in-readers
    catalogue/                          POST=owner
    visibility/                         POST=owner
    delete/                             GET=owner POST=owner
/missions/
    .                                   GET=anyone
    new/                                GET=users POST=users
    preview/                            GET=users
    pictures/<picture_name>/            GET=anyone
    <ruleset>/<mission_key>/            GET=anyone
/catalogues/<catalogue_id>/
    .                                   GET=anyone
    missions/<mission_key>/             GET=anyone POST=owner
    missions/<mission_key>/edit/        GET=owner POST=owner
    history/                            GET=anyone
    history/<version>/restore/          POST=owner
    update/                             POST=owner
    download/                           GET=anyone
    upload/                             POST=owner
    follow/                             POST=users
    delete/                             GET=owner POST=owner
    new/<kind_key>/                     GET=owner POST=owner
    cards/<kind_key>/<key>/             GET=anyone POST=owner
/battles/<battle_id>/
    .                                   GET=watchers POST=paired
    set-up/                             GET=watchers POST=paired
    file/                               GET=watchers
    result/                             GET=paired POST=paired
    agreement/                          POST=paired
    entries/<number>/                   GET=paired POST=paired
    fate/                               GET=paired POST=paired
    odds/                               GET=watchers
    report/                             GET=watchers
    report/link/                        POST=paired
    steps/                              GET=watchers
/campaigns/<campaign_id>/
    .                                   GET=watchers
    news/                               GET=watchers
    standings/                          GET=watchers
    battles/                            GET=watchers
    battles/<battle_id>/<page>/         GET=watchers
    share/                              GET=watchers
    share/print/                        GET=watchers
    cards/                              GET=watchers
    cards/adopt/                        POST=organiser
    chapters/                           GET=watchers
    chapters/new/                       GET=organiser POST=organiser
    chapters/<chapter_id>/              GET=watchers
    chapters/<chapter_id>/edit/         GET=organiser POST=organiser
    chapters/<chapter_id>/remove/       POST=organiser
    prizes/                             GET=watchers
    vote/                               GET=members POST=members
    awards/                             GET=organiser POST=organiser
    side/                               POST=members
    rounds/<number>/mission/            GET=watchers
    rounds/<number>/mission/set/        POST=organiser
    rounds/<number>/open/               POST=organiser
    rounds/<number>/pair/               GET=organiser
    rounds/<number>/teams/              GET=organiser POST=organiser
    fixtures/<fixture_id>/teams/        GET=organiser POST=organiser
    fixtures/<fixture_id>/table/        GET=organiser POST=organiser
    organise/                           GET=organiser POST=organiser
    settings/                           GET=organiser POST=organiser
    information/                        GET=watchers
    clock/                              POST=organiser
    screen/                             GET=watchers
    screen/news/                        GET=watchers
    deletion/                           GET=members POST=members
    delete/                             POST=organiser
    objectives/                         GET=organiser POST=organiser
    next-season/                        GET=organiser POST=organiser
    stalls/retry/                       POST=organiser
    finish/                             POST=organiser
    check-in/                           POST=members
    day/                                POST=organiser
    invitation/                         POST=organiser
    players/                            GET=organiser POST=organiser
    players/<number>/                   GET=watchers POST=self
    players/<number>/away/              POST=self
    force/                              GET=members POST=members
    challenge/                          GET=members POST=members
    fixtures/<fixture_id>/              GET=watchers POST=paired
    fixtures/<fixture_id>/force/        GET=paired POST=paired
    fixtures/<fixture_id>/result/       GET=paired POST=paired
    fixtures/<fixture_id>/answer/       POST=paired
    fixtures/<fixture_id>/ruling/       GET=organiser POST=organiser
    fixtures/<fixture_id>/print/        GET=watchers
    fixtures/<fixture_id>/after/        GET=self POST=self
    lists/                              GET=watchers POST=organiser
    forces/print/                       GET=watchers
    history/                            GET=watchers
    history/<number>/undo/              GET=organiser POST=organiser
    posts/                              GET=watchers
    posts/new/                          GET=members POST=members
    posts/<post_id>/                    GET=members
    posts/<post_id>/edit/               GET=owner POST=owner
    posts/<post_id>/delete/             GET=self POST=self
    posts/<post_id>/photographs/<photograph_id>/          GET=members
    posts/<post_id>/photographs/<photograph_id>/delete/   GET=self POST=self
    statistics/                         GET=watchers
    crews/                              GET=watchers
    crews/fallen/                       GET=watchers
    crews/rules/                        GET=organiser POST=organiser
    crews/paperwork/                    GET=self POST=self
    titans/<number>/<unit>/             GET=watchers POST=self
    pictures/<number>/<unit>/           GET=watchers
    armoury/                            GET=watchers POST=self
    economy/                            GET=organiser POST=organiser
    map/                                GET=watchers POST=organiser
    map/picture/                        GET=watchers
    map/edit/                           GET=organiser POST=organiser
    map/upload/                         POST=organiser
    export/                             GET=organiser
    sheets/                             GET=members POST=organiser
    sheets/balances/                    POST=organiser
    sheets/<import_id>/undo/            GET=organiser POST=organiser
    webhooks/                           GET=organiser POST=organiser
    webhooks/<webhook_id>/test/         POST=organiser
    webhooks/<webhook_id>/remove/       POST=organiser
    results.<kind>                      GET=members
/api/v1/
    schema/                             GET=anyone
    docs/                               GET=anyone
    games/                              GET=anyone
    legions/                            GET=users POST=users
    forces/                             GET=users POST=users
    forces/preview/                     POST=users
    catalogues/                         GET=users POST=users
    battles/                            GET=users POST=users
    invitations/                        POST=users
    invitations/<invite>/accept/        POST=users
    reports/<token>/                    GET=anyone
    reports/<token>/moments/<number>/   GET=anyone
    campaigns/                          GET=users POST=users
    campaigns/import/                   POST=users
/api/v1/legions/shared/<link>/
    .                                   GET=anyone
    titans/<tag>/                       GET=anyone
/api/v1/legions/<legion_id>/
    .                                   GET=owner PATCH=owner
    titans/                             GET=owner POST=owner
    page/                               GET=owner
    colours/                            PUT=owner
    link/                               GET=owner PUT=owner DELETE=owner
    titans/<tag>/                       GET=owner PATCH=owner DELETE=owner
    titans/<tag>/page/                  GET=owner PATCH=owner
    titans/<tag>/link/                  GET=owner PUT=owner DELETE=owner
    titans/<tag>/notes/<battle>/        PUT=owner DELETE=owner
    titans/<tag>/picture/               GET=owner POST=owner DELETE=owner
    titans/<tag>/honours/               POST=owner
    titans/<tag>/release/               POST=owner
/api/v1/forces/<force_id>/
    .                                   GET=readers PUT=owner PATCH=owner DELETE=owner
    layout/                             GET=owner
    edits/                              POST=owner
    undo/                               POST=owner
    restore/                            POST=owner
    versions/                           GET=owner
    text/                               GET=readers
    terminals/                          GET=readers
    odds/                               GET=readers
    compare/                            GET=owner
    clone/                              POST=signed-in-readers
/api/v1/missions/
    .                                   GET=users
    pictures/                           POST=users
/api/v1/catalogues/<catalogue_id>/
    .                                   GET=users PATCH=users DELETE=owner
    cards/                              GET=users POST=owner
    export/                             GET=users
    versions/                           GET=users POST=owner
/api/v1/battles/<battle_id>/
    .                                   GET=signed-in-watchers
    live/                               GET=watchers
    entries/                            GET=signed-in-watchers POST=paired
    preview/                            POST=signed-in-watchers
    export/                             GET=signed-in-watchers
    result/                             GET=signed-in-watchers
    agreement/                          POST=paired
    odds/                               POST=signed-in-watchers
    odds/table/                         POST=signed-in-watchers
    report/                             GET=signed-in-watchers
    report/link/                        GET=paired PUT=paired DELETE=paired
    moments/<number>/                   GET=signed-in-watchers
/api/v1/campaigns/<campaign_id>/
    .                                   GET=watchers DELETE=organiser
    information/                        GET=watchers PUT=organiser
    clock/                              GET=watchers POST=organiser
    deletion/                           GET=members PUT=members
    join/                               POST=users
    catalogue/                          GET=signed-in-watchers PUT=organiser
    catalogue/preview/                  POST=organiser
    rounds/                             POST=organiser
    prizes/                             GET=watchers
    voting/                             GET=members PUT=organiser DELETE=organiser
    voting/ballot/                      PUT=members
    chapters/                           GET=watchers POST=organiser
    chapters/<chapter_id>/              GET=watchers PUT=organiser DELETE=organiser
    chapters/<chapter_id>/briefing/     DELETE=organiser
    rounds/<number>/mission/            GET=watchers PUT=organiser DELETE=organiser
    rounds/<number>/mission/roll/       POST=organiser
    rounds/<number>/pairings/           GET=organiser POST=organiser
    settings/                           GET=signed-in-watchers PUT=organiser
    overview/                           GET=watchers
    stalls/                             GET=organiser
    stalls/retry/                       POST=organiser
    finish/                             POST=organiser DELETE=organiser
    invitation/                         POST=organiser
    members/                            POST=organiser
    members/<number>/                   GET=signed-in-watchers
    members/<number>/name/              PUT=organiser
    members/<number>/claim/             POST=self DELETE=self
    members/<number>/role/              PUT=organiser
    members/<number>/withdrawal/        POST=self
    standings/                          GET=watchers
    standings/full/                     GET=watchers
    battles/                            GET=watchers
    dashboard/                          GET=watchers
    live/                               GET=watchers
    chat/                               GET=watchers
    force/                              PUT=members
    lists/                              GET=watchers
    events/                             GET=signed-in-watchers POST=self
    next-season/                        POST=organiser
    challenges/                         POST=members
    events/preview/                     POST=self
    posts/                              GET=watchers POST=members
    posts/<post_id>/                    GET=members PATCH=owner DELETE=self
    posts/<post_id>/photographs/        POST=owner
    posts/<post_id>/photographs/<photograph_id>/          GET=members PATCH=owner DELETE=self
    fixtures/                           GET=signed-in-watchers
    fixtures/<fixture_id>/              GET=signed-in-watchers
    fixtures/<fixture_id>/force/        PUT=paired DELETE=paired
    fixtures/<fixture_id>/battle/       POST=paired
    fixtures/<fixture_id>/result/       POST=paired
    statistics/                         GET=watchers
    crews/                              GET=watchers
    crews/fallen/                       GET=watchers
    crews/rules/                        GET=watchers
    titans/<number>/<unit>/             GET=watchers
    rolls/<number>/<unit>/              POST=self
    pictures/<number>/<unit>/           GET=watchers POST=self DELETE=self
    economy/                            GET=signed-in-watchers
    armoury/<number>/                   GET=signed-in-watchers
    armoury/<number>/damage/            POST=self
    armoury/<number>/refit/             POST=self
    map/                                GET=signed-in-watchers
    map/picture/                        GET=signed-in-watchers POST=organiser DELETE=organiser
    export/                             GET=organiser
    sheets/                             GET=members POST=organiser
    sheets/balances/                    POST=organiser
    sheets/balances/preview/            POST=organiser
    sheets/preview/                     POST=organiser
    sheets/<import_id>/                 DELETE=organiser
    sheets/export/<kind>/               GET=members
    webhooks/                           GET=organiser POST=organiser
    webhooks/<webhook_id>/              DELETE=organiser
    webhooks/<webhook_id>/test/         POST=organiser
/
    signup/                             GET=anyone POST=anyone PUT=anyone
    signup/<invite>/                    GET=anyone POST=anyone PUT=anyone
    login/                              GET=anyone POST=anyone PUT=anyone
    recover/                            GET=anyone POST=anyone
    logout/                             POST=anyone
    account/                            GET=users
    account/password/                   POST=users
    account/forgotten/                  GET=users POST=users
    account/recovery-code/              POST=users
    account/tokens/                     POST=users
    account/tokens/<token_id>/revoke/   POST=owner
    account/delete/                     GET=users POST=users
    api/v1/account/delete/              POST=users
"""


def _read(table):
    rules = {}
    for line in table.strip().splitlines():
        route, *grants = line.split()
        if not grants:
            start = route
        else:
            rules[start + route.removeprefix(".")] = dict(grant.split("=") for grant in grants)
    return rules


RULES = _read(TABLE)
