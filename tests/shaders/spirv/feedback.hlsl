// A feedback texture is refused where it is declared.
// run: -T ps_6_5 -spirv
FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> feedback; // error: no sampler feedback
void main() {}
