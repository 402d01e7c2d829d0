#define SELFPLAY_DEAL selfplay_deal_avx2
#include "tools/big2_tune/selfplay_template.h"
