#define GRAPH_SEARCH search_graph_scalar
#include "engine/path/graph_search_template.h"
