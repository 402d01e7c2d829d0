/* Rows of the route table in handlers/routes.c. */
{"POST", "/v1/sudoku/solve", handle_sudoku_solve, ACCESS_PLAY, LANE_QUICK, KIB(512)},
{"POST", "/v1/sudoku/batch", handle_sudoku_batch, ACCESS_PLAY, LANE_QUICK, MIB(32), ROUTE_QUERY},
