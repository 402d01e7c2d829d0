/* Rows of the route table in handlers/routes.c. */
{"POST", "/v1/path/find", handle_path_find, ACCESS_PLAY, LANE_QUICK, MIB(24)},
{"POST", "/v1/path/batch", handle_path_batch, ACCESS_PLAY, LANE_QUICK, MIB(24)},
