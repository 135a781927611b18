from guide.typesetting import carry, headings, link_headings, link_terms, unwrap


def test_only_the_first_use_in_running_text_is_linked():
    html = '<h2>Push</h2><p title="push"><a href="/">A <b>push</b></a>, pushes, a push.</p>'
    link = '<a class="term" href="/guide/glossary/#push">pushes</a>'
    assert link_terms(html) == html.replace("pushes", link)


def test_the_game_is_not_taken_for_the_hand():
    html = "<p>Blackjack is played at a blackjack table, with understanding.</p>"
    assert link_terms(html) == html


def test_headings_are_listed_and_link_to_themselves():
    html = '<h2 id="a">The <i>first</i></h2><h3 id="b">Lesser</h3>'
    assert headings(html) == [("a", "The first")]
    assert '<h3 id="b"><a class="anchor" href="#b">Lesser</a></h3>' in link_headings(html)


def test_a_term_or_a_heading_is_found_across_a_line_break():
    html = unwrap('<h2 id="a">\n  The\xa0first\n</h2><p>A hole\n  card, a\n  blackjack</p>')
    assert headings(html) == [("a", "The\xa0first")]
    assert '#hole-card">hole card</a>' in link_terms(html)
    assert '#blackjack">blackjack</a>' in link_terms(html)


def test_a_query_is_carried_only_into_the_guide_and_never_over_another():
    html = 'href="/guide/" href="/guide/faq/#x" href="/guide/faq/?rules=home" href="/play/"'
    assert carry(html, "?rules=tough&decks=2") == (
        'href="/guide/?rules=tough&amp;decks=2" href="/guide/faq/?rules=tough&amp;decks=2#x" '
        'href="/guide/faq/?rules=home" href="/play/"'
    )
