/* Seeded random maps, and a plain Dijkstra on doubles that shares no code with the engine. */
#pragma once

#include "engine/core/rng.h"
#include "engine/path/find.h"

enum { ORACLE_MAX_CELLS = 5000 };

struct oracle_map {
    int width, height;
    double costs[ORACLE_MAX_CELLS]; /* by row; 0 is a wall */
};

/* Noise, blocks or rooms, some of them long and thin so that scans cross several words. */
void oracle_random_map(struct oracle_map *map, struct rng *rng, bool weighted);
struct path_point oracle_random_point(const struct oracle_map *map, struct rng *rng);
struct path_grid *oracle_grid(const struct oracle_map *map);

/* 0 outside the map too. */
double oracle_cost(const struct oracle_map *map, int x, int y);
/* The cost from `start` to every cell, by row; INFINITY where there is no path. */
void oracle_distances(const struct oracle_map *map, enum path_diagonal rule,
                      struct path_point start, double *distances);
/* Walks a path of cells or of turns, failing the test at an illegal step. Returns its cost. */
double oracle_walk(const struct oracle_map *map, enum path_diagonal rule,
                   const struct path_point *points, size_t count);

/* A grid from rows of '.', '#' and digits; the list ends with NULL. */
struct path_grid *grid_of_rows(const char *const *rows);
#define GRID(...) grid_of_rows((const char *const[]){__VA_ARGS__, NULL})

void assert_close(double actual, double expected);
