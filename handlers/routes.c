/* The route table. A test holds it against openapi.yaml. */
#include "handlers/benchmarks/benchmarks_handlers.h"
#include "handlers/big2/big2_handlers.h"
#include "handlers/core/route.h"
#include "handlers/games/games_handlers.h"
#include "handlers/hearts/hearts_handlers.h"
#include "handlers/maps/maps_handlers.h"
#include "handlers/morris/morris_handlers.h"
#include "handlers/path/path_handlers.h"
#include "handlers/sudoku/sudoku_handlers.h"

#define STORE_AND_QUERY (ROUTE_STORE | ROUTE_QUERY)

const struct route routes[] = {
    {"GET", "/", NULL, ACCESS_OPEN},
    {"GET", "/playground/{name}", NULL, ACCESS_OPEN},
    {"GET", "/healthz", NULL, ACCESS_OPEN},
    {"GET", "/readyz", NULL, ACCESS_OPEN},
    {"GET", "/openapi.yaml", NULL, ACCESS_OPEN},
    {"GET", "/metrics", NULL, ACCESS_ADMIN},

#include "handlers/big2/routes.inc"
#include "handlers/hearts/routes.inc"
#include "handlers/maps/routes.inc"
#include "handlers/morris/routes.inc"
#include "handlers/path/routes.inc"
#include "handlers/sudoku/routes.inc"

    {"POST", "/v1/games", handle_game_create, ACCESS_PLAY, LANE_QUICK, MIB(4), ROUTE_STORE},
    {"GET", "/v1/games", handle_games_list, ACCESS_ADMIN, LANE_QUICK, 0, STORE_AND_QUERY},
    {"GET", "/v1/games/export", handle_games_export, ACCESS_ADMIN, LANE_LONG, 0, STORE_AND_QUERY},
    {"GET", "/v1/games/{id}", handle_game_get, ACCESS_PLAY, LANE_QUICK, 0, STORE_AND_QUERY},
    {"DELETE", "/v1/games/{id}", handle_game_delete, ACCESS_ADMIN, LANE_QUICK, 0, ROUTE_STORE},
    {"POST", "/v1/games/{id}/moves", handle_game_move, ACCESS_PLAY, LANE_QUICK, KIB(4),
     ROUTE_STORE},
    {"POST", "/v1/games/{id}/hint", handle_game_hint, ACCESS_PLAY, LANE_LONG, KIB(4), ROUTE_STORE},
    {"GET", "/v1/games/{id}/review", handle_game_review, ACCESS_PLAY, LANE_LONG, 0,
     STORE_AND_QUERY},

    {"GET", "/v1/benchmarks/suites", handle_suites_list, ACCESS_ADMIN, LANE_QUICK, 0, ROUTE_STORE},
    {"POST", "/v1/benchmarks", handle_run_create, ACCESS_ADMIN, LANE_QUICK, MIB(4), ROUTE_STORE},
    {"GET", "/v1/benchmarks", handle_runs_list, ACCESS_ADMIN, LANE_QUICK, 0, STORE_AND_QUERY},
    {"GET", "/v1/benchmarks/{id}", handle_run_get, ACCESS_ADMIN, LANE_QUICK, 0, STORE_AND_QUERY},
    {"DELETE", "/v1/benchmarks/{id}", handle_run_delete, ACCESS_ADMIN, LANE_QUICK, 0, ROUTE_STORE},
    {"POST", "/v1/benchmarks/{id}/cancel", handle_run_cancel, ACCESS_ADMIN, LANE_QUICK, 0,
     ROUTE_STORE},
    {0},
};
