/*
 * One deal of self-play; compiled once for each instruction set, as SELFPLAY_DEAL.
 *
 * The critic learns by TD(lambda). The policy learns to give each move the worth that the critic
 * sees after it; as the policy cannot see the other hands, it learns the mean over them. The belief
 * learns to tell the true hands from the same hands with a few cards swapped.
 */
#include "engine/big2/belief.h"
#include "tools/big2_tune/gradients.h"
#include "tools/big2_tune/selfplay.h"

static const float lambda = 0.7F;
/* A move less likely than this is looked at only now and then, and then with this weight. */
static const float rare_chance = 0.04F;
/* Even a hopeless move is looked at as if it were this likely, so that its score stays sane. */
static const float least_chance = 0.004F;
/* The search scores every legal move, so the policy meets them all on one turn in this many. */
enum { TURNS_PER_FULL_LIST = 12 };
/* Snapshots have no history, and often not even the cards played, so those are practised too. */
enum { TURNS_PER_BELIEF_LESSON = 3, LESSONS_PER_SNAPSHOT = 8, TURNS_PER_FORGETTING = 400 };

/* A move that the policy will learn from. */
struct lesson {
    struct big2_working working;
    float weight;
    float surplus; /* its worth by the critic, less its score */
};

struct step {
    struct big2_critique before;
    unsigned seat;
    bool settled; /* somebody is out, so wins and penalties are known */
    struct big2_inputs sight;
    unsigned first_lesson, lesson_count; /* the move made is the first */
};

enum { MAX_LESSONS = 1024 };

struct episode {
    unsigned step_count, lesson_count;
    struct step steps[BIG2_MAX_TURNS + 1];
    struct lesson lessons[MAX_LESSONS];
};

static struct big2_world deal_world(const struct big2_rules *rules, struct rng *rng)
{
    struct big2_world world = {0};
    big2_cards pool = BIG2_DECK;
    for (unsigned seat = 0; seat < rules->players; seat++)
        pool ^= world.hands[seat] = big2_draw(pool, rules->hand_size, rng);
    big2_world_start(rules, &world);
    return world;
}

static float worth_after(struct selfplay *selfplay, struct big2_world world, struct big2_play move,
                         struct big2_critique *critique)
{
    unsigned seat = world.table.turn;
    big2_world_play(&selfplay->planner.rules, &world, move);
    big2_criticise(&selfplay->weights.model, &selfplay->planner, &world, critique);
    return big2_utility(&selfplay->planner.rules, critique->outcomes[seat]);
}

/* Chooses a move, records its lessons in `step`, and fills in the next step's critique. */
static struct big2_play decide(struct selfplay *selfplay, const struct big2_world *world,
                               const struct big2_moves *moves, struct episode *episode,
                               struct step *step)
{
    const struct big2_model *model = &selfplay->weights.model;
    struct big2_turn_sight sight;
    struct big2_working workings[BIG2_MAX_MOVES];
    float scores[BIG2_MAX_MOVES] = {0}, chances[BIG2_MAX_MOVES] = {0};
    big2_see_turn(model, &selfplay->planner.rules, &world->table, world->hands[step->seat], &sight);
    for (unsigned i = 0; i < moves->count; i++)
        scores[i] =
            big2_score_move(model, &selfplay->planner, &sight, moves->items[i], &workings[i]);
    big2_chances(scores, moves->count, selfplay->temperature, chances);
    unsigned made = big2_pick(chances, moves->count, rng_unit(&selfplay->rng));
    step->sight = sight.inputs;
    selfplay->losses.entropy -= logf(chances[made]);
    selfplay->losses.decisions++;

    for (unsigned i = 0; i < moves->count; i++) {
        unsigned move = (made + i) % moves->count;
        float weight = chances[move] + least_chance;
        bool skipped = rng_unit(&selfplay->rng) * rare_chance > weight;
        if (move != made && skipped)
            continue;
        struct big2_critique other;
        float worth =
            worth_after(selfplay, *world, moves->items[move], i ? &other : &step[1].before);
        if (episode->lesson_count == MAX_LESSONS)
            break;
        episode->lessons[episode->lesson_count++] =
            (struct lesson){workings[move], MAX_OF(weight, rare_chance), worth - scores[move]};
        step->lesson_count++;
    }
    return moves->items[made];
}

static void teach_belief(struct selfplay *selfplay, const struct big2_world *world,
                         const struct big2_evidence *noted)
{
    const struct big2_model *model = &selfplay->weights.model;
    struct big2_model *gradient = &selfplay->gradient.model;
    unsigned players = selfplay->planner.rules.players;
    unsigned first = rng_below(&selfplay->rng, players);
    const unsigned seats[] = {first,
                              (first + 1 + rng_below(&selfplay->rng, players - 1)) % players};

    /* The seat on turn is the observer. In its place stand the cards that were not dealt. */
    big2_cards undealt = BIG2_DECK & ~world->table.gone, piles[2];
    for (unsigned seat = 0; seat < players; seat++)
        undealt &= ~world->hands[seat];
    for (unsigned i = 0; i < 2; i++)
        piles[i] = seats[i] == world->table.turn && undealt ? undealt : world->hands[seats[i]];
    big2_cards swapped = big2_draw_swap(piles[0], piles[1], &selfplay->rng);
    if (!swapped)
        return;

    bool snapshot = rng_below(&selfplay->rng, LESSONS_PER_SNAPSHOT) == 0;
    struct big2_working workings[4];
    unsigned count = 0;
    float margin = 0;
    for (unsigned i = 0; i < 2; i++) {
        if (piles[i] == undealt)
            continue;
        struct big2_evidence evidence =
            snapshot ? big2_evidence_from_table(&world->table, seats[i]) : noted[seats[i]];
        margin += big2_score_hand(model, &selfplay->planner, &world->table, seats[i], &evidence,
                                  piles[i], &workings[count++]);
        margin -= big2_score_hand(model, &selfplay->planner, &world->table, seats[i], &evidence,
                                  piles[i] ^ swapped, &workings[count++]);
    }
    float doubt = 1 / (1 + expf(margin));
    union big2_layer unused = {0};
    for (unsigned i = 0; i < count; i++)
        back_through_shallow(&workings[i], i % 2 ? doubt : -doubt, &model->belief_output,
                             gradient->belief_inputs, &gradient->belief_output, &unused);
    selfplay->losses.belief += log1pf(expf(-margin));
    selfplay->losses.swaps++;
}

static void forget_history(struct big2_table *table, struct big2_evidence *evidence)
{
    table->gone = table->top.cards;
    for (unsigned seat = 0; seat < BIG2_MAX_PLAYERS; seat++)
        evidence[seat] = big2_evidence_from_table(table, seat);
}

static void play_episode(struct selfplay *selfplay, struct episode *episode)
{
    const struct big2_rules *rules = &selfplay->planner.rules;
    struct big2_world world = deal_world(rules, &selfplay->rng);
    struct big2_evidence evidence[BIG2_MAX_PLAYERS] = {0};
    episode->step_count = episode->lesson_count = 0;
    big2_criticise(&selfplay->weights.model, &selfplay->planner, &world, &episode->steps[0].before);

    while (!world.table.over) {
        struct step *step = &episode->steps[episode->step_count++];
        step->seat = world.table.turn;
        step->settled = world.table.seats_out > 0;
        step->first_lesson = episode->lesson_count;
        step->lesson_count = 0;
        if (rng_below(&selfplay->rng, TURNS_PER_FORGETTING) == 0)
            forget_history(&world.table, evidence);
        if (rng_below(&selfplay->rng, TURNS_PER_BELIEF_LESSON) == 0)
            teach_belief(selfplay, &world, evidence);

        struct big2_moves moves;
        if (rng_below(&selfplay->rng, TURNS_PER_FULL_LIST) == 0)
            big2_any_moves(rules, &world.table, world.hands[step->seat], &moves);
        else
            big2_sensible_moves(&selfplay->planner, &world.table, world.hands[step->seat], &moves);
        struct big2_play move = moves.items[0];
        if (moves.count > 1)
            move = decide(selfplay, &world, &moves, episode, step);
        else
            worth_after(selfplay, world, move, &step[1].before);
        big2_note_turn(&evidence[step->seat], &world.table, move);
        big2_world_play(rules, &world, move);
    }
}

/* `surprise` is how much better the move made turned out than the critic expected. */
static void teach_policy(struct selfplay *selfplay, const struct step *step,
                         const struct lesson *lessons, float surprise)
{
    const struct big2_model *model = &selfplay->weights.model;
    struct big2_model *gradient = &selfplay->gradient.model;
    float weights = 0, mean_surplus = 0;
    for (unsigned i = 0; i < step->lesson_count; i++) {
        weights += lessons[i].weight;
        mean_surplus += lessons[i].weight * lessons[i].surplus;
    }
    mean_surplus /= weights;

    union big2_layer shared_error = {0};
    for (unsigned i = 0; i < step->lesson_count; i++) {
        float error = lessons[i].weight * (mean_surplus - lessons[i].surplus);
        error -= surprise * ((float)(i == 0) - lessons[i].weight / weights);
        back_through_shallow(&lessons[i].working, error, &model->policy_output,
                             gradient->policy_inputs, &gradient->policy_output, &shared_error);
    }
    spread_to_inputs(gradient->policy_inputs, &step->sight, &shared_error);
}

static void teach_critic(struct selfplay *selfplay, const struct step *step,
                         const struct big2_outcome *targets)
{
    /* The place decides only under last_out, so otherwise it gets less of the network. */
    float place_weight = selfplay->planner.rules.play_until == BIG2_LAST_OUT ? 0.7F : 0.15F;
    float errors[BIG2_MAX_PLAYERS][BIG2_HEADS] = {0};
    for (unsigned slot = 0; slot < step->before.slot_count; slot++) {
        unsigned seat = step->before.seats[slot];
        struct big2_outcome guess = step->before.outcomes[seat], target = targets[seat];
        errors[slot][BIG2_HEAD_PLACE] = place_weight * (guess.place - target.place);
        if (step->settled)
            continue;
        errors[slot][BIG2_HEAD_WIN] = guess.win - target.win;
        errors[slot][BIG2_HEAD_PENALTY] =
            0.3F * (guess.penalty - target.penalty) / BIG2_PENALTY_SCALE;
    }
    back_through_critic(&selfplay->weights.model, &selfplay->gradient.model, &step->before, errors);
}

static float blend(float guess, float later)
{
    return guess + lambda * (later - guess);
}

void SELFPLAY_DEAL(struct selfplay *selfplay)
{
    const struct big2_rules *rules = &selfplay->planner.rules;
    struct episode episode;
    play_episode(selfplay, &episode);

    const struct big2_outcome *ending = episode.steps[episode.step_count].before.outcomes;
    struct big2_outcome targets[BIG2_MAX_PLAYERS] = {ending[0], ending[1], ending[2], ending[3]};
    for (unsigned i = episode.step_count; i-- > 0;) {
        const struct step *step = &episode.steps[i];
        teach_critic(selfplay, step, targets);
        if (step->lesson_count > 1)
            teach_policy(selfplay, step, &episode.lessons[step->first_lesson],
                         big2_utility(rules, targets[step->seat]) -
                             big2_utility(rules, step[1].before.outcomes[step->seat]));
        for (unsigned seat = 0; seat < rules->players; seat++) {
            struct big2_outcome guess = step->before.outcomes[seat], *target = &targets[seat];
            *target = (struct big2_outcome){blend(guess.win, target->win),
                                            blend(guess.place, target->place),
                                            blend(guess.penalty, target->penalty)};
            selfplay->losses.critic +=
                (guess.win - ending[seat].win) * (guess.win - ending[seat].win);
        }
        selfplay->losses.positions++;
    }
}
