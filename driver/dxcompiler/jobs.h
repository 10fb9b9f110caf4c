/* jobs.h: the process's one pool of workers, which starts with the first job and ends with the
 * process. */
#ifndef HLSL_DRIVER_DXCOMPILER_JOBS_H
#define HLSL_DRIVER_DXCOMPILER_JOBS_H

#include "driver/dxcompiler/includes.h"
#include "driver/dxcompiler/result.h"

#define OBJECT_NAME "shader" /* what messages call an object that is in memory */

/* Waits for the job, and meanwhile calls any handler. The result has the messages as its errors,
 * and the status `failure` unless the job succeeded. The caller releases `*job`, which is NULL if
 * none could start. */
struct dxc_result *run_job(hlsl_request request, struct includes includes, hresult failure,
                           hlsl_job **job);

/* A copy, of bytes or of text as the output's kind demands. */
void *job_output(hlsl_job *job, hlsl_output output, enum output_kind kind);

#endif
