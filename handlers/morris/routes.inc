/* Rows of the route table in handlers/routes.c. */
{"POST", "/v1/morris/position", handle_morris_position, ACCESS_PLAY, LANE_QUICK, KIB(64)},
{"POST", "/v1/morris/best-move", handle_morris_best_move, ACCESS_PLAY, LANE_LONG, KIB(64)},
