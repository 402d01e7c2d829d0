/* Rows of the route table in handlers/routes.c. */
{"POST", "/v1/big2/play", handle_big2_play, ACCESS_PLAY, LANE_QUICK, KIB(64)},
{"POST", "/v1/big2/pass", handle_big2_pass, ACCESS_PLAY, LANE_QUICK, KIB(64)},
{"POST", "/v1/big2/arrange", handle_big2_arrange, ACCESS_PLAY, LANE_QUICK, KIB(64)},
