model_list:
  - model_name: claude-sonnet-5-6
    litellm_params:
      model: hosted_vllm/some-model
      api_base: http://127.0.0.1:8100/v1
      api_key: dummy

# Each case then reaches the upstream once, whatever failed before it.
router_settings:
  num_retries: 0
  disable_cooldowns: true

general_settings:
  master_key: sk-only-for-this-test
