/* Rows of the route table in handlers/routes.c. */
{"POST", "/v1/hearts/pass", handle_hearts_pass, ACCESS_PLAY, LANE_QUICK, KIB(16)},
{"POST", "/v1/hearts/play", handle_hearts_play, ACCESS_PLAY, LANE_QUICK, KIB(16)},
