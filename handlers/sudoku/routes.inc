/* Rows of the route table in handlers/routes.c. */
