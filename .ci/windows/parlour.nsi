; Installs Parlour for one user, with no administrator.
; installer.py copies this folder, and adds "files", "checker" and "removals.nsh" to the copy.

Unicode true
; Debian's NSIS can make a 64-bit installer, which a Wine with no 32-bit half can run. The one for Windows cannot.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
    Target amd64-unicode
!endif
SetCompressor /SOLID lzma
ManifestDPIAware true
RequestExecutionLevel user

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include Sections.nsh
!include WinVer.nsh
!include x64.nsh

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Parlour"
!define CLASSES "Software\Classes"

Name "Parlour"
OutFile "${TARGET}"
BrandingText "Parlour ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Parlour"
InstallDirRegKey HKCU "${LISTING}" "InstallLocation"

VIProductVersion "${VERSION}.0"
VIAddVersionKey "ProductName" "Parlour"
VIAddVersionKey "FileDescription" "Parlour Setup"
VIAddVersionKey "FileVersion" "${VERSION}"
VIAddVersionKey "LegalCopyright" "MIT licence"

!define MUI_ICON "files\parlour.ico"
!define MUI_UNICON "files\parlour.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "side.bmp"
!define MUI_WELCOMEPAGE_TITLE "Install Parlour ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "Parlour scores bowling matches and leagues, plays the card game and the mapmakers' \
    race, and checks C++ programs.$\n$\nIt is installed for you alone, and needs no administrator. It goes in your Start menu, and opens \
    league files when you double-click them.$\n$\nIf you already have Parlour, this replaces it and keeps your files \
    and settings."
!insertmacro MUI_PAGE_WELCOME
!define MUI_PAGE_HEADER_TEXT "Will you check C++ programs?"
!define MUI_PAGE_HEADER_SUBTEXT "The checker is for students and their teachers."
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_COMPONENTSPAGE_TEXT_TOP "If Parlour is only for bowling or the games, you can untick the checker and save \
    space. To add it later, run this installer again."
!define MUI_COMPONENTSPAGE_TEXT_COMPLIST "Install:"
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "Parlour is installed"
!define MUI_FINISHPAGE_TEXT "You will find it in your Start menu."
!define MUI_FINISHPAGE_RUN "$INSTDIR\parlour.exe"
!define MUI_FINISHPAGE_RUN_TEXT "&Open Parlour now"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the Parlour app. Your leagues, your other files and your settings stay."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "English"

; A running program cannot be written to, and half of an upgrade would not start.
!macro WaitUntilClosed PROGRAM
    ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
            "Parlour is still open. Save your work and close it, then click Retry." /SD IDCANCEL IDRETRY`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

; Has Parlour open the files of one suffix, and notes which program had them.
!macro TakeFiles SUFFIX KIND TITLE
    ReadRegStr $0 HKCU "${CLASSES}\${SUFFIX}" ""
    ${If} $0 != "${KIND}"
        WriteRegStr HKCU "${CLASSES}\${KIND}" "Displaced" $0
    ${EndIf}
    WriteRegStr HKCU "${CLASSES}\${SUFFIX}" "" "${KIND}"
    WriteRegStr HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids" "${KIND}" ""
    WriteRegStr HKCU "${CLASSES}\${KIND}" "" "${TITLE}"
    WriteRegStr HKCU "${CLASSES}\${KIND}\DefaultIcon" "" "$INSTDIR\parlour.ico"
    WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open\command" "" '"$INSTDIR\parlour.exe" "%1"'
!macroend

; The files go back to the program that had them, unless another has taken them since.
!macro GiveFilesBack SUFFIX KIND
    ReadRegStr $0 HKCU "${CLASSES}\${SUFFIX}" ""
    ReadRegStr $1 HKCU "${CLASSES}\${KIND}" "Displaced"
    ${If} $0 == "${KIND}"
        ${If} $1 == ""
            DeleteRegValue HKCU "${CLASSES}\${SUFFIX}" ""
        ${Else}
            WriteRegStr HKCU "${CLASSES}\${SUFFIX}" "" $1
        ${EndIf}
    ${EndIf}
    DeleteRegValue HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids" "${KIND}"
    DeleteRegKey /ifempty HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids"
    DeleteRegKey /ifempty HKCU "${CLASSES}\${SUFFIX}"
    DeleteRegKey HKCU "${CLASSES}\${KIND}"
!macroend

!macro TellExplorer
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Section "Parlour" APP
    SectionIn RO
    !insertmacro WaitUntilClosed "parlour.exe"
    !insertmacro WaitUntilClosed "parlour-cli.exe"
    ; Only the older version knows which files were its own. With _?= its uninstaller runs in place, and is waited for.
    ${If} ${FileExists} "$INSTDIR\uninstall.exe"
        DetailPrint "Removing the version that was here"
        ExecWait '"$INSTDIR\uninstall.exe" /S _?=$INSTDIR'
    ${EndIf}

    SetOutPath "$INSTDIR"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    File /r "files\*"
    CreateShortcut "$SMPROGRAMS\Parlour.lnk" "$INSTDIR\parlour.exe"

    !insertmacro TakeFiles ".league" "Parlour.League" "Parlour league"
    !insertmacro TakeFiles ".marks" "Parlour.Marks" "Parlour class marks"
    !insertmacro TellExplorer

    WriteRegStr HKCU "${LISTING}" "DisplayName" "Parlour"
    WriteRegStr HKCU "${LISTING}" "Publisher" "The Parlour authors"
    WriteRegStr HKCU "${LISTING}" "DisplayVersion" "${VERSION}"
    WriteRegStr HKCU "${LISTING}" "DisplayIcon" "$INSTDIR\parlour.ico"
    WriteRegStr HKCU "${LISTING}" "InstallLocation" "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" "UninstallString" '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${LISTING}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" "NoModify" 1
    WriteRegDWORD HKCU "${LISTING}" "NoRepair" 1
SectionEnd

Section "The checker of C++ programs" CHECKER
    File /r "checker\*"
SectionEnd

Section "-Size"
    SectionGetSize ${APP} $0
    ${If} ${SectionIsSelected} ${CHECKER}
        SectionGetSize ${CHECKER} $1
        IntOp $0 $0 + $1
    ${EndIf}
    WriteRegDWORD HKCU "${LISTING}" "EstimatedSize" $0
SectionEnd

Function .onInit
    ${IfNot} ${AtLeastWin10}
    ${OrIfNot} ${RunningX64}
        MessageBox MB_ICONSTOP "Parlour needs a 64-bit Windows 10 or later." /SD IDOK
        Abort
    ${EndIf}
    ${GetParameters} $0
    ClearErrors
    ${GetOptions} $0 "/NoChecker" $1
    ${IfNot} ${Errors}
        !insertmacro UnselectSection ${CHECKER}
    ${EndIf}
FunctionEnd

Section Uninstall
    !insertmacro WaitUntilClosed "parlour.exe"
    !insertmacro WaitUntilClosed "parlour-cli.exe"
    !include "removals.nsh"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Parlour.lnk"

    !insertmacro GiveFilesBack ".league" "Parlour.League"
    !insertmacro GiveFilesBack ".marks" "Parlour.Marks"
    DeleteRegKey HKCU "${LISTING}"
    !insertmacro TellExplorer
SectionEnd
