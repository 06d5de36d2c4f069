# shellcheck shell=bash
_twain() {
    local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} choices
    # bash splits "--name=value" into three words.
    if [[ $word == = ]]; then
        word=
    elif [[ $option == = ]]; then
        option=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    case $option in
    --layout) choices='auto unified side-by-side' ;;
    --paging) choices='auto always never diffs' ;;
    --verdict | --submit) choices='comment approve request-changes' ;;
    --highlight) choices='words middle none' ;;
    --mechanical) choices='quiet fold plain' ;;
    --theme) choices='dark light colorblind colorblind-dark colorblind-light' ;;
    --background) choices='auto dark light' ;;
    --colors) choices='auto 24bit 256 16 mono none' ;;
    --ignore-space) choices='none change all' ;;
    --notes) choices='markdown json quickfix mail' ;;
    *)
        [[ $word == -* ]] || return 0
        choices='--unified --side-by-side --layout --paging --tabs --wrap --line-numbers --fold
            --text-numbers --keep-screen --ignore-case --no-text-numbers --no-keep-screen
            --no-ignore-case --mechanical --tree --mouse --ascii --highlight --syntax --moved
            --theme --dark --light --background --colors --context --ignore-all-space
            --ignore-space-change --ignore-space --label --watch --staged --untracked
            --undo-discard --discards --print --width --color-only --json --numstat --resend
            --add-note --notes --resolve-note --reopen-note --delete-note --editor --config
            --help --version --no-wrap --no-fold --no-tree --no-mouse --no-ascii --no-syntax
            --no-moved --no-watch --no-line-numbers --no-untracked --review --name --by-commit
            --since-review --finish-round --reviews --close-review --old --commit --suggest
            --reply --apply-suggestion --verdict --open --import-notes --mail-dir --pr --prs
            --submit --dry-run'
        ;;
    esac
    # shellcheck disable=SC2207 # macOS's bash has no mapfile
    COMPREPLY=($(compgen -W "$choices" -- "$word"))
}
complete -o default -F _twain twain
