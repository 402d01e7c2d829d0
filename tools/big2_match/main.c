/*
 * One Big Two player against a table of another, with each deal replayed from every seat.
 *
 * A rival may be a program. It reads a line for each of its turns, such as "4C 9S KH|3D,pass,5H":
 * its hand and every turn so far. It answers with a line: its cards, or "pass".
 */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "engine/big2/game.h"
#include "tools/common/child.h"
#include "tools/common/forecasts.h"
#include "tools/common/timing.h"

static const char usage[] =
    "usage: big2_match [-n DEALS] [-s SEED] [-p PLAYERS] [-x EXCHANGE] [-lcfr] PLAYER RIVAL\n"
    "  PLAYER  search, greedy, greedy_split, random, level=N or rollouts=N\n"
    "  RIVAL   the same, or: peer PROGRAM [ARGUMENT...]\n"
    "  -l      play until the last is out\n"
    "  -f      ask for estimates as the API does, and hold win_chance against the results\n"
    "  -r      as -f, but of a runner-up: one is played, once a game, to see how it does\n"
    "  -c      as Charlesworth's network plays: 3D opens alone; no four of a kind, no dragon";

struct match {
    struct big2_rules rules;
    bool charlesworth;
    struct big2_options player, rival;
    struct child peer;
    struct budget budget;
    struct tally wins, places, penalties;
    struct timing plays, exchanges;
    bool wants_estimates, tests_runners_up;
    bool has_forecast; /* in this game */
    struct forecasts forecasts;
    struct open_forecasts open;
};

static unsigned read_number(const char *text, unsigned long least, unsigned long most)
{
    char *end;
    unsigned long number = strtoul(text, &end, 10);
    if (end == text || *end || number < least || number > most)
        errx(2, "\"%s\" is not a number from %lu to %lu\n%s", text, least, most, usage);
    return (unsigned)number;
}

static struct big2_options read_player(const char *name)
{
    if (strncmp(name, "level=", 6) == 0)
        return (struct big2_options){.level = read_number(name + 6, 1, BIG2_MAX_LEVEL)};
    if (strncmp(name, "rollouts=", 9) == 0)
        return (struct big2_options){.rollouts = read_number(name + 9, 1, BIG2_MAX_ROLLOUTS)};
    for (unsigned strategy = 0; big2_strategy_names[strategy]; strategy++) {
        if (strcmp(name, big2_strategy_names[strategy]) == 0)
            return (struct big2_options){strategy};
    }
    errx(2, "\"%s\" is no player\n%s", name, usage);
}

static struct big2_text ask_peer(struct child *peer, const struct big2_view *view)
{
    const struct big2_record *record = &view->record;
    fprintf(peer->input, "%s|", big2_text(&record->rules, view->hand).text);
    for (size_t i = 0; i < record->history.count; i++)
        fprintf(peer->input, "%s%s", i ? "," : "",
                big2_text(&record->rules, record->history.turns[i]).text);
    fputc('\n', peer->input);

    struct big2_text answer;
    child_read_line(peer, answer.text, sizeof answer.text);
    return answer;
}

/* The best candidate that is no four of a kind, or else the weakest legal move. */
static big2_cards without_fours(const struct big2_view *view, const struct big2_advice *advice)
{
    const struct big2_rules *rules = &view->record.rules;
    big2_cards cards = advice->cards;
    for (unsigned i = 0; big2_classify(rules, cards).kind == BIG2_FOUR_OF_A_KIND; i++) {
        if (i == advice->candidate_count)
            return view->record.table.top.cards ? 0 : big2_lowest(view->hand);
        cards = advice->candidates[i].cards;
    }
    return cards;
}

static void note_forecast(struct match *match, struct big2_advice *advice, struct rng *rng)
{
    enum { TURNS_PER_TEST = 3 };
    const struct big2_candidate *tested = advice->candidates;
    if (match->tests_runners_up) {
        if (match->has_forecast || advice->candidate_count == 1 || rng_below(rng, TURNS_PER_TEST))
            return;
        tested += 1 + rng_below(rng, advice->candidate_count - 1);
        advice->cards = tested->cards;
    }
    match->has_forecast = true;
    forecasts_add(&match->forecasts, &match->open, tested->outcome.win);
}

static struct big2_text choose_move(struct match *match, const struct big2_view *view,
                                    bool is_player, struct rng *rng)
{
    if (match->charlesworth && view->record.table.opening)
        return big2_text(&match->rules, big2_lowest(view->hand));
    if (!is_player && match->peer.input)
        return ask_peer(&match->peer, view);

    struct big2_question question = {is_player ? match->player : match->rival, rng_next(rng),
                                     &match->budget,
                                     .choice_only = !(is_player && match->wants_estimates)};
    if (is_player)
        budget_start(&match->budget, (struct budget_limits){0});
    struct big2_advice advice = big2_advise_view(view, &question);
    if (is_player && advice.rollouts)
        timing_add(view->record.phase == BIG2_PLAYING ? &match->plays : &match->exchanges,
                   budget_usage(&match->budget).cpu_us);
    if (is_player && match->wants_estimates && advice.candidate_count)
        note_forecast(match, &advice, rng);
    return big2_text(&match->rules,
                     match->charlesworth ? without_fours(view, &advice) : advice.cards);
}

static struct big2_outcome play_game(struct match *match, struct big2_state state,
                                     unsigned player_seat, struct rng rng)
{
    for (seat_set waiting; (waiting = big2_game_rules.to_move(&state));) {
        unsigned seat = (unsigned)__builtin_ctz(waiting);
        struct big2_view view = {0};
        struct complaint complaint;
        big2_game_rules.view(&state, (int)seat, &view);
        struct big2_text move = choose_move(match, &view, seat == player_seat, &rng);
        if (!big2_game_rules.apply(&state, seat, move.text, &complaint))
            errx(1, "seat %u: %s", seat, complaint.text);
    }
    return big2_final_outcome(&state.record.table, player_seat);
}

/* The replays of a deal are not independent, so they count as one sample. */
static void play_deal(struct match *match, uint64_t seed)
{
    unsigned players = match->rules.players;
    struct rng rng = rng_seeded(seed);
    struct big2_state state = {0};
    big2_game_rules.start_round(&state, &match->rules, players, 0, &rng);
    double wins = 0, places = 0, penalties = 0;
    for (unsigned seat = 0; seat < players; seat++) {
        struct big2_outcome outcome = play_game(match, state, seat, rng_seeded(rng_next(&rng)));
        forecasts_settle(&match->forecasts, &match->open, outcome.win);
        match->has_forecast = false;
        wins += outcome.win;
        places += outcome.place;
        penalties += outcome.penalty;
    }
    tally_add(&match->wins, 100 * wins / players);
    tally_add(&match->places, places / players);
    tally_add(&match->penalties, penalties / players);
}

static void report(const struct match *match)
{
    printf("%lu games: first out %.1f +- %.1f%%, place %.3f +- %.3f, penalty %.2f +- %.2f\n",
           (unsigned long)match->wins.count * match->rules.players, match->wins.mean,
           tally_standard_error(&match->wins), match->places.mean,
           tally_standard_error(&match->places), match->penalties.mean,
           tally_standard_error(&match->penalties));
    timing_print(&match->plays, "a searched play");
    timing_print(&match->exchanges, "an exchange");
    forecasts_print(&match->forecasts, "win_chance");
}

int main(int argc, char **argv)
{
    struct match match = {big2_default_rules, .forecasts = {1}};
    unsigned deals = 100, seed = 1;
    for (int flag; (flag = getopt(argc, argv, "+n:s:p:x:lcfr")) != -1;) {
        if (flag == 'n')
            deals = read_number(optarg, 2, UINT32_MAX);
        else if (flag == 's')
            seed = read_number(optarg, 0, UINT32_MAX);
        else if (flag == 'p')
            match.rules.players = (uint8_t)read_number(optarg, BIG2_MIN_PLAYERS, BIG2_MAX_PLAYERS);
        else if (flag == 'x')
            match.rules.exchange = (uint8_t)read_number(optarg, 0, BIG2_MAX_EXCHANGE);
        else if (flag == 'l')
            match.rules.play_until = BIG2_LAST_OUT;
        else if (flag == 'f')
            match.wants_estimates = true;
        else if (flag == 'r')
            match.wants_estimates = match.tests_runners_up = true;
        else if (flag == 'c')
            match.charlesworth = true;
        else
            errx(2, "%s", usage);
    }
    match.rules.dragon = !match.charlesworth;
    char **names = argv + optind;
    bool has_peer = argc - optind > 2 && strcmp(names[1], "peer") == 0;
    if (argc - optind != 2 && !has_peer)
        errx(2, "%s", usage);
    match.player = read_player(names[0]);
    if (has_peer)
        match.peer = child_start(names + 2);
    else
        match.rival = read_player(names[1]);

    struct worker worker = {0};
    budget_init(&match.budget, &worker, NULL);
    for (unsigned deal = 0; deal < deals; deal++)
        play_deal(&match, rng_derive_seed(seed, deal));
    report(&match);
    if (has_peer)
        child_stop(&match.peer);
    worker_release(&worker);
    return 0;
}
