#define SELFPLAY_DEAL selfplay_deal_scalar
#include "tools/big2_tune/selfplay_template.h"
