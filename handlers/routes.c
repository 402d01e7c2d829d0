/* The route table. A test holds it against openapi.yaml. */
#include "handlers/big2/big2_handlers.h"
#include "handlers/core/route.h"
#include "handlers/hearts/hearts_handlers.h"
#include "handlers/maps/maps_handlers.h"
#include "handlers/morris/morris_handlers.h"
#include "handlers/path/path_handlers.h"
#include "handlers/sudoku/sudoku_handlers.h"

const struct route routes[] = {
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
    {0},
};
