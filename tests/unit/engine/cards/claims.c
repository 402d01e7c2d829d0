#include "tests/unit/engine/cards/claims.h"

#include <ctype.h>
#include <stdio.h>

static bool is_card(const char *text)
{
    return text[0] && text[1] && strchr("23456789TJQKA", text[0]) && strchr("CDHS", text[1]);
}

/* "3D 3S", or "QH, QS and AS". */
static const char *read_cards(const char *text, card_set *cards)
{
    struct card_list list = {0};
    const char *end = NULL;
    while (is_card(text)) {
        require(card_list_parse(&list, (char[]){text[0], text[1], '\0'}, NULL));
        end = text += 2;
        bool is_listed = strncmp(text, ", ", 2) == 0 && is_card(text + 2) &&
                         strncmp(text + 4, " and ", 5) == 0 && is_card(text + 9);
        if (is_listed || (list.count == 2 && strncmp(text, " and ", 5) == 0))
            text += is_listed ? 2 : 5;
        else
            text += *text == ' ';
    }
    *cards = list.set;
    return end;
}

static const char *read_word(const char *text, char word[16])
{
    int length = 0;
    if (sscanf(text, "%15[a-z]%n", word, &length) != 1)
        return NULL;
    return text + length;
}

/* Returns the end of the match, or NULL. */
static const char *match(struct reading *reading, const char *text, const char *pattern)
{
    for (unsigned sets = 0, numbers = 0; text && *pattern; pattern++) {
        if (*pattern == '@') {
            text = read_cards(text, &reading->cards[sets++]);
        } else if (*pattern == '#' && isdigit((unsigned char)*text)) {
            char *end;
            reading->numbers[numbers++] = strtod(text, &end);
            text = end;
        } else if (*pattern == '~') {
            text = read_word(text, reading->word);
        } else if (*pattern == '$') {
            text += *text == 's';
        } else {
            text = *text == *pattern ? text + 1 : NULL;
        }
    }
    return text;
}

void reading_begin(struct reading *reading, const char *reason)
{
    size_t length = strlen(reason);
    require(length > 0 && length < CLAIM_TEXT && reason[length - 1] == '.');
    memcpy(reading->text, reason, length + 1);
    memset(reading->understood, 0, sizeof reading->understood);
}

bool reading_finds(struct reading *reading, const char *pattern)
{
    struct claim_use *use = reading->uses;
    while (use->pattern && use->pattern != pattern)
        use++;
    require(use < reading->uses + CLAIM_PATTERNS - 1);
    use->pattern = pattern;
    for (const char *start = reading->text; *start; start++) {
        bool inside_word = start > reading->text && isalnum((unsigned char)start[-1]);
        const char *end = inside_word ? NULL : match(reading, start, pattern);
        if (end) {
            memset(reading->understood + (start - reading->text), true, (size_t)(end - start));
            use->count++;
            return true;
        }
    }
    return false;
}

void reading_end(const struct reading *reading)
{
    for (size_t i = 0; reading->text[i]; i++) {
        const char *rest = reading->text + i;
        if (!reading->understood[i] && (is_card(rest) || isdigit((unsigned char)*rest)))
            fail_msg("Nothing checks \"%s\" in \"%s\"", rest, reading->text);
    }
}

void reading_assert_all_seen(const struct reading *reading)
{
    for (const struct claim_use *use = reading->uses; use->pattern; use++) {
        if (!use->count)
            fail_msg("No reason said \"%s\"", use->pattern);
    }
}

void reading_assert(const struct reading *reading, bool holds, const char *pattern)
{
    if (!holds)
        fail_msg("\"%s\" is false in \"%s\"", pattern, reading->text);
}
