name: whyplan
description: Explains on the pull request why each resource in a Terraform or OpenTofu plan changes
branding:
  icon: git-pull-request
  color: purple

inputs:
  plan:
    description: A saved plan, plan JSON or a folder to search. For several, write one on each line
    required: true
  source:
    description: The root module's folder. Needed if the plan JSON is somewhere else
  base:
    description: The git ref to compare with, to prove the causes, or "none". The default is the pull request's base branch
  base-modules:
    description: '"false" keeps terraform or tofu from downloading the old version of an upgraded module'
    default: "true"
  config:
    description: The team's settings. The default is .whyplan.yml in the checkout
  key:
    description: Names the comment. If the action runs several times on one pull request, give each run its own
  fail-on:
    description: '"danger" or "warning": fail the step on a finding this severe or worse. It overrides the settings'
  ignore:
    description: Findings to accept, as RULE or RULE:ADDRESS, one on each line
  page:
    description: '"false" uploads no page'
    default: "true"
  app-url:
    description: Where your team hosts the app. The comment then links to it, if the link fits
  token:
    description: A token that may write comments on pull requests
    default: ${{ github.token }}

outputs:
  add:
    description: As on the plan's "Plan:" line, over all stacks
    value: ${{ steps.comment.outputs.add }}
  change:
    description: As on the plan's "Plan:" line, over all stacks
    value: ${{ steps.comment.outputs.change }}
  destroy:
    description: As on the plan's "Plan:" line, over all stacks
    value: ${{ steps.comment.outputs.destroy }}
  replace:
    description: Replacements, each of which also counts in add and destroy
    value: ${{ steps.comment.outputs.replace }}
  changes:
    description: Changes of any kind, moves and deferred reads included
    value: ${{ steps.comment.outputs.changes }}
  causes:
    description: Causes of those changes
    value: ${{ steps.comment.outputs.causes }}
  unrelated:
    description: Causes that are not from this pull request
    value: ${{ steps.comment.outputs.unrelated }}
  dangers:
    description: Findings of that severity that are not accepted
    value: ${{ steps.comment.outputs.dangers }}
  warnings:
    description: Findings of that severity that are not accepted
    value: ${{ steps.comment.outputs.warnings }}
  unreadable:
    description: Plans that could not be read
    value: ${{ steps.comment.outputs.unreadable }}
  page-url:
    description: The address of the uploaded page
    value: ${{ steps.upload.outputs.artifact-url }}

# Inputs go through the environment and never into a script, where they would be run as code.
runs:
  using: composite
  steps:
    # A release tag holds the built files. Any other ref is built once, and then comes from the cache.
    - id: locate
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh" locate

    - id: restore
      if: steps.locate.outputs.cache-key != ''
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        key: ${{ steps.locate.outputs.cache-key }}
        path: ${{ steps.locate.outputs.cache-path }}

    - id: build
      if: steps.locate.outputs.cache-key != ''
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh" build
      env:
        CACHE_PATH: ${{ steps.locate.outputs.cache-path }}

    - id: save
      if: steps.build.outputs.built == 'true'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        key: ${{ steps.locate.outputs.cache-key }}
        path: ${{ steps.locate.outputs.cache-path }}

    - id: base
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh" base
      env:
        INPUT_PLAN: ${{ inputs.plan }}
        INPUT_SOURCE: ${{ inputs.source }}
        INPUT_BASE: ${{ inputs.base }}
        WHYPLAN_TOKEN: ${{ inputs.token }}

    - id: page
      if: inputs.page == 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh" page
      env:
        INPUT_PLAN: ${{ inputs.plan }}
        INPUT_SOURCE: ${{ inputs.source }}
        INPUT_CONFIG: ${{ inputs.config }}
        BASE_REF: ${{ steps.base.outputs.ref }}
        INPUT_BASE_MODULES: ${{ inputs.base-modules }}
        INPUT_KEY: ${{ inputs.key }}
        INPUT_IGNORE: ${{ inputs.ignore }}

    - id: upload
      if: steps.page.outputs.path != ''
      # The comment is worth having without the page: Enterprise Server does not support this upload.
      continue-on-error: true
      uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
      with:
        name: ${{ steps.page.outputs.name }}
        path: ${{ steps.page.outputs.path }}
        archive: false
        overwrite: true

    - id: comment
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh" comment
      env:
        INPUT_PLAN: ${{ inputs.plan }}
        INPUT_SOURCE: ${{ inputs.source }}
        INPUT_CONFIG: ${{ inputs.config }}
        BASE_REF: ${{ steps.base.outputs.ref }}
        INPUT_BASE_MODULES: ${{ inputs.base-modules }}
        INPUT_KEY: ${{ inputs.key }}
        INPUT_IGNORE: ${{ inputs.ignore }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_APP_URL: ${{ inputs.app-url }}
        PAGE_URL: ${{ steps.upload.outputs.artifact-url }}
        WHYPLAN_TOKEN: ${{ inputs.token }}
