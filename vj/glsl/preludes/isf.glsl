// ISF 1 and 2. With a vertex shader, `isf_FragNormCoord` is a varying instead.

float TIME = vj_time;

float TIMEDELTA = vj_delta;

int FRAMEINDEX = vj_tick;

int PASSINDEX = vj_pass;

vec2 RENDERSIZE = vj_resolution;

vec4 DATE = vj_date(1.0);

vec2 isf_FragNormCoord = vj_uv();

// See vj/render/program.py for why w is uneven.
void isf_vertShaderInit() {
    gl_Position = vj_gl_Vertex * (1.0 + 1e-6 * float(gl_VertexID));
    isf_FragNormCoord = vj_gl_MultiTexCoord0.xy;
}

vec2 IMG_SIZE(sampler2D image) { return vec2(textureSize(image, 0)); }

// A bias changes nothing, since no image of ISF's has mipmaps.
vec4 IMG_NORM_PIXEL(sampler2D image, vec2 uv) { return texture(image, uv); }
vec4 IMG_NORM_PIXEL(sampler2D image, vec2 uv, float bias) { return texture(image, uv); }

vec4 IMG_PIXEL(sampler2D image, vec2 pixel) { return vj_texture2DRect(image, pixel); }
vec4 IMG_PIXEL(sampler2D image, vec2 pixel, float bias) { return vj_texture2DRect(image, pixel); }

vec4 IMG_THIS_NORM_PIXEL(sampler2D image) { return texture(image, isf_FragNormCoord); }

vec4 IMG_THIS_PIXEL(sampler2D image) { return texture(image, isf_FragNormCoord); }

// MadMapper's names for a filter's input, and for the colour of the surface that it lies on.
vec4 MM_SHADER_NORM_PIXEL(vec2 uv) { return texture(inputImage, uv); }

vec4 MM_SHADER_THIS_NORM_PIXEL() { return texture(inputImage, isf_FragNormCoord); }

const vec4 modulationColor = vec4(1.0);
