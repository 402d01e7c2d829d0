#define GRAPH_SEARCH search_graph_avx2
#include "engine/path/graph_search_template.h"
