; Installs Counterpoint for one user, which needs no administrator.
Unicode true
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
Name "Counterpoint"
OutFile "${OUT}"

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Counterpoint"
!define CLASSES "Software\Classes"
!define PROGRAM "$INSTDIR\counterpoint.exe"
InstallDir "$LOCALAPPDATA\Programs\Counterpoint"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

!include LogicLib.nsh
!include MUI2.nsh
!define MUI_ICON "engine/app/desktop/counterpoint.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your saved games, settings and keys stay where they are."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running can be neither replaced nor removed.
!macro WaitUntilClosed
  ${DoWhile} ${FileExists} "${PROGRAM}"
    Delete "${PROGRAM}"
    ${If} ${FileExists} "${PROGRAM}"
    ${AndIf} ${Cmd} `MessageBox MB_RETRYCANCEL "Close Counterpoint first." /SD IDCANCEL IDCANCEL`
      Abort "Counterpoint is still open."
    ${EndIf}
  ${Loop}
!macroend

!macro Register CLASS TITLE
  WriteRegStr HKCU "${CLASSES}\${CLASS}" "" "${TITLE}"
  WriteRegStr HKCU "${CLASSES}\${CLASS}\DefaultIcon" "" '"${PROGRAM}",0'
  WriteRegStr HKCU "${CLASSES}\${CLASS}\shell\open\command" "" '"${PROGRAM}" --open "%1"'
!macroend

!macro RegisterEnding ENDING TITLE
  WriteRegStr HKCU "${CLASSES}\.${ENDING}" "" "Counterpoint.${ENDING}"
  !insertmacro Register "Counterpoint.${ENDING}" "${TITLE}"
!macroend

!macro UnregisterEnding ENDING
  DeleteRegKey HKCU "${CLASSES}\Counterpoint.${ENDING}"
  ReadRegStr $0 HKCU "${CLASSES}\.${ENDING}" ""
  ${If} $0 == "Counterpoint.${ENDING}"
    DeleteRegKey HKCU "${CLASSES}\.${ENDING}"
  ${EndIf}
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro WaitUntilClosed
  SetOutPath "$INSTDIR"
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  ; A shortcut starts in this folder, where saves are then offered a place.
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\Counterpoint.lnk" "${PROGRAM}"

  !insertmacro RegisterEnding cpmod "Counterpoint module"
  !insertmacro RegisterEnding cpsave "Counterpoint saved game"
  !insertmacro RegisterEnding cpturn "Counterpoint turn file"
  !insertmacro Register counterpoint "URL:Counterpoint invitation"
  WriteRegStr HKCU "${CLASSES}\counterpoint" "URL Protocol" ""
  !insertmacro TellExplorer

  WriteRegStr HKCU "${LISTING}" DisplayName "Counterpoint"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro WaitUntilClosed
  !include "${REMOVE}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Counterpoint.lnk"

  !insertmacro UnregisterEnding cpmod
  !insertmacro UnregisterEnding cpsave
  !insertmacro UnregisterEnding cpturn
  DeleteRegKey HKCU "${CLASSES}\counterpoint"
  DeleteRegKey HKCU "${LISTING}"
  !insertmacro TellExplorer
SectionEnd
