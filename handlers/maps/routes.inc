/* Rows of the route table in handlers/routes.c. */
{"GET", "/v1/maps", handle_maps_list, ACCESS_ADMIN, LANE_QUICK, 0, ROUTE_STORE | ROUTE_QUERY},
{"PUT", "/v1/maps/{id}", handle_map_put, ACCESS_ADMIN, LANE_QUICK, MIB(96), ROUTE_STORE | ROUTE_QUERY},
{"GET", "/v1/maps/{id}", handle_map_get, ACCESS_PLAY, LANE_QUICK, 0, ROUTE_STORE | ROUTE_QUERY},
{"PATCH", "/v1/maps/{id}", handle_map_patch, ACCESS_ADMIN, LANE_QUICK, MIB(8), ROUTE_STORE},
{"DELETE", "/v1/maps/{id}", handle_map_delete, ACCESS_ADMIN, LANE_QUICK, 0, ROUTE_STORE},
{"POST", "/v1/maps/{id}/find", handle_map_find, ACCESS_PLAY, LANE_QUICK, MIB(8), ROUTE_STORE},
{"POST", "/v1/maps/{id}/batch", handle_map_batch, ACCESS_PLAY, LANE_QUICK, MIB(8), ROUTE_STORE},
