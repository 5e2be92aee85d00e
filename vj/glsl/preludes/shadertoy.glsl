// Variables and not macros, since shaders give their own parameters these names.

float iTime = vj_time;

float iGlobalTime = vj_time;

float iTimeDelta = vj_delta;

float iFrameRate = 1.0 / vj_delta;

int iFrame = vj_tick;

vec3 iResolution = vec3(vj_resolution, 1.0);

// The button is never down.
vec4 iMouse = vec4(vj_mouse, 0.0, 0.0);

// Its months count from 0.
vec4 iDate = vj_date(0.0);

float iSampleRate = 44100.0;

float iChannelTime[4] = float[4](vj_time, vj_time, vj_time, vj_time);

vec2 vj_pixel() { return gl_FragCoord.xy; }

vec3 vj_size(sampler2D image) { return vec3(textureSize(image, 0), 1.0); }

void st_assert(bool holds) {}
void st_assert(bool holds, int number) {}
