/* Bodies as editors and shells save them. */
#pragma once

#include "handlers/core/request.h"

/* Drops a UTF-8 BOM, and turns UTF-16 that begins with a BOM into UTF-8 that the request owns. */
void request_decode_body(struct request *request);
