#include "handlers/maps/tiled_walls.h"

#include <ctype.h>
#include <strings.h>

struct tile_cost {
    uint32_t id;
    cell_cost cost;
};

/* In order of preference. */
static const char *const usual_names[] = {
    "ge_collide", "collides",   "collide",   "collision", "collisions", "collider",
    "colliders",  "collidable", "walls",     "wall",      "solid",      "solids",
    "blocked",    "blocking",   "obstacles", "obstacle",  "impassable",
};

/* "Collision Layer", "isSolid" and "walls_2" are usual too. */
static bool is_spelling_of(const char *name, const char *usual)
{
    const char *const separators = " _-";
    if (strncasecmp(name, "is", 2) == 0)
        name += 2 + strspn(name + 2, separators);
    if (strncasecmp(name, usual, strlen(usual)) != 0)
        return false;
    name += strlen(usual);
    name += strspn(name, separators);
    if (strncasecmp(name, "layer", 5) == 0)
        name += 5;
    return !name[strspn(name, " _-0123456789")];
}

static size_t usual_rank(const char *name)
{
    size_t rank = 0;
    while (rank < COUNT_OF(usual_names) && !is_spelling_of(name, usual_names[rank]))
        rank++;
    return rank;
}

static bool is_true(const json_t *value)
{
    const char *text = json_string_value(value);
    if (!text)
        return json_is_true(value) || json_number_value(value) != 0;
    return strcasecmp(text, "true") == 0 || strcasecmp(text, "yes") == 0 || strtod(text, NULL) != 0;
}

/* Adds a name to a list for people, once, while the list is short. */
static void list_name(struct text *list, const char *name)
{
    enum { LONG_LIST_BYTES = 240 };
    if (list->length > LONG_LIST_BYTES)
        return;
    char *quoted = text_of("\"%.60s\"", name);
    if (!list->length || !strstr(list->bytes, quoted)) {
        text_add_format(list, "%s%s", list->length ? ", " : "", quoted);
        text_add(list, list->length > LONG_LIST_BYTES ? ", ..." : "");
    }
    free(quoted);
}

static const struct tiled_tileset *first_external(const struct tiled_document *document)
{
    for (size_t i = 0; i < document->tileset_count; i++) {
        if (document->tilesets[i].source)
            return &document->tilesets[i];
    }
    return NULL;
}

#define EMBED_HINT                                                                                 \
    "The tileset \"%.80s\" is a file of its own, which the daemon never opens: embed it in the "   \
    "map (Tiled's Embed Tileset), or name a layer with wall_layer."

bool tiled_refuse_external(const struct tiled_document *document,
                           const struct tiled_tileset *tileset, const char *property)
{
    return tiled_refuse(document, tileset->object, "/tilesets", "external_tileset",
                        "The property \"%.80s\" cannot be read for every tile. " EMBED_HINT,
                        property, tileset->source);
}

/* Takes `opening`, and goes on with what there is to choose from. */
static bool refuse_choice(const struct tiled_document *document, const char *parameter,
                          const char *code, char *opening)
{
    struct text layers = {0}, properties = {0}, hint = {0};
    for (size_t i = 0; i < document->layer_count; i++) {
        if (document->layers[i].has_tiles)
            list_name(&layers, document->layers[i].path);
    }
    for (size_t i = 0; i < document->property_count; i++)
        list_name(&properties, document->properties[i].name);
    const struct tiled_tileset *external = first_external(document);
    if (external)
        text_add_format(&hint, " " EMBED_HINT, external->source);
    tiled_refuse(document, NULL, parameter, code, "%s Tile layers: %s. Properties: %s.%s", opening,
                 layers.length ? layers.bytes : "none",
                 properties.length ? properties.bytes : "none", hint.length ? hint.bytes : "");
    text_free(&layers);
    text_free(&properties);
    text_free(&hint);
    free(opening);
    return false;
}

/* Marks a tile layer, or those of a group. False if there is none. */
static bool mark_walls(struct tiled_document *document, size_t index)
{
    bool has_tiles = false;
    for (size_t i = index; i < document->layers[index].end; i++) {
        document->layers[i].is_wall = document->layers[i].has_tiles;
        has_tiles |= document->layers[i].has_tiles;
    }
    return has_tiles;
}

static bool mark_named_layer(struct tiled_document *document, const char *name)
{
    bool exists = false, has_tiles = false;
    for (size_t i = 0; i < document->layer_count; i++) {
        const struct tiled_layer *layer = &document->layers[i];
        if (strcasecmp(layer->name, name) == 0 || strcasecmp(layer->path, name) == 0) {
            exists = true;
            has_tiles |= mark_walls(document, i);
        }
    }
    return has_tiles ||
           refuse_choice(document, "/wall_layer", "unknown_layer",
                         exists ? text_of("The layer \"%.80s\" holds objects or an image, and "
                                          "walls must be painted as tiles.",
                                          name)
                                : text_of("The map has no layer \"%.80s\".", name));
}

static bool mark_usual_layers(struct tiled_document *document)
{
    bool found = false;
    for (size_t i = 0; i < document->layer_count; i++) {
        if (usual_rank(document->layers[i].name) < COUNT_OF(usual_names))
            found |= mark_walls(document, i);
    }
    return found;
}

static const char *usual_property(const struct tiled_document *document)
{
    const char *best = NULL;
    size_t best_rank = COUNT_OF(usual_names);
    for (size_t i = 0; i < document->property_count; i++) {
        const struct tiled_property *property = &document->properties[i];
        bool is_on_tiles =
            property->layer == SIZE_MAX || document->layers[property->layer].has_tiles;
        size_t rank = usual_rank(property->name);
        if (rank < best_rank && is_on_tiles && is_true(property->value)) {
            best = property->name;
            best_rank = rank;
        }
    }
    return best;
}

static bool read_cost(const struct tiled_document *document, const struct tiled_property *property,
                      cell_cost *cost)
{
    const char *text = json_string_value(property->value);
    json_t *number = text ? json_loads(text, JSON_DECODE_ANY, NULL) : NULL;
    bool is_cost = read_cell_cost(number ? number : property->value, cost);
    json_decref(number);
    if (is_cost)
        return true;
    if (property->layer != SIZE_MAX)
        return tiled_refuse(document, property->holder, document->layers[property->layer].pointer,
                            "invalid_cost",
                            "\"%.80s\" of the layer \"%.80s\" must be " CELL_COST_HINT ".",
                            property->name, document->layers[property->layer].path);
    const struct tiled_tileset *tileset = tiled_tileset_of(document, property->tile_id);
    return tiled_refuse(document, property->holder, "/tilesets", "invalid_cost",
                        "\"%.80s\" of tile %u in the tileset \"%.80s\" must be " CELL_COST_HINT ".",
                        property->name, property->tile_id - tileset->first_id,
                        tiled_text(tileset->object, "name"));
}

static void give_cost(struct tiled_document *document, struct tile_costs *tiles,
                      const struct tiled_property *property, cell_cost cost)
{
    if (property->layer == SIZE_MAX) {
        tiles->items[tiles->count++] = (struct tile_cost){property->tile_id, cost};
    } else if (cost == PATH_WALL) {
        mark_walls(document, property->layer);
    } else {
        for (size_t i = property->layer; i < document->layers[property->layer].end; i++)
            document->layers[i].cost = cost;
    }
}

static bool apply_property(struct tiled_document *document, struct tile_costs *tiles,
                           const char *name, bool marks_walls)
{
    bool on_tiles = false, on_layers = false;
    for (size_t i = 0; i < document->property_count; i++) {
        const struct tiled_property *property = &document->properties[i];
        cell_cost cost = PATH_WALL;
        if (strcasecmp(property->name, name) != 0)
            continue;
        *(property->layer == SIZE_MAX ? &on_tiles : &on_layers) = true;
        if (!marks_walls && !read_cost(document, property, &cost))
            return false;
        if (!marks_walls || is_true(property->value))
            give_cost(document, tiles, property, cost);
    }
    if (on_tiles)
        tiles->needed_property = name;
    return on_tiles || on_layers ||
           refuse_choice(document, marks_walls ? "/wall_property" : "/cost_property",
                         "unknown_property",
                         text_of("No tile or layer has the property \"%.80s\".", name));
}

/* A tile that is a wall and has a cost too comes first as a wall. */
static int compare_tiles(const void *left, const void *right)
{
    const struct tile_cost *a = left, *b = right;
    if (a->id != b->id)
        return a->id > b->id ? 1 : -1;
    return (a->cost > b->cost) - (a->cost < b->cost);
}

cell_cost tile_cost_of(const struct tile_costs *tiles, uint32_t id)
{
    const struct tile_cost *first = tiles->items;
    for (size_t left = tiles->count; left;) {
        size_t half = left / 2;
        bool is_later = first[half].id < id;
        first += is_later ? half + 1 : 0;
        left = is_later ? left - half - 1 : half;
    }
    return first < tiles->items + tiles->count && first->id == id ? first->cost : TILE_NO_COST;
}

static void note_choice(const struct tiled_document *document, const char *wall_property,
                        const char *cost_property, json_t *notes)
{
    json_t *layers = json_array();
    for (size_t i = 0; i < document->layer_count; i++) {
        if (document->layers[i].is_wall)
            json_array_append_new(layers, json_text(document->layers[i].path));
    }
    json_object_set_new(notes, "wall_layer", layers);
    json_object_set_new(notes, "wall_property",
                        wall_property ? json_text(wall_property) : json_null());
    json_object_set_new(notes, "cost_property",
                        cost_property ? json_text(cost_property) : json_null());
}

bool tiled_choose_walls(struct tiled_document *document, const struct tiled_options *options,
                        struct tile_costs *tiles, json_t *notes)
{
    const char *wall_property = options->wall_property, *cost_property = options->cost_property;
    bool has_usual_layer = false;
    if (!options->wall_layers && !wall_property) {
        has_usual_layer = mark_usual_layers(document);
        wall_property = usual_property(document);
        if (!has_usual_layer && !wall_property && !cost_property)
            return refuse_choice(document, "/wall_layer", "no_walls",
                                 alloc_string("Say which tiles are walls, with ?wall_layer=NAME or "
                                              "?wall_property=NAME: nothing has a usual name such "
                                              "as \"collision\"."));
    }
    for (size_t i = 0; i < json_array_size(options->wall_layers); i++) {
        if (!mark_named_layer(document, json_string_value(json_array_get(options->wall_layers, i))))
            return false;
    }

    tiles->items =
        request_alloc(document->request, 2 * document->property_count + 1, sizeof *tiles->items);
    if (wall_property && !apply_property(document, tiles, wall_property, true))
        return false;
    if (has_usual_layer)
        tiles->needed_property = NULL;
    if (cost_property && !apply_property(document, tiles, cost_property, false))
        return false;
    qsort(tiles->items, tiles->count, sizeof *tiles->items, compare_tiles);
    note_choice(document, wall_property, cost_property, notes);
    return true;
}
